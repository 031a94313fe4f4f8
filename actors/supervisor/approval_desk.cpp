#include "actors/supervisor/approval_desk.hpp"

#include <algorithm>

#include "actors/support/limits.hpp"

namespace offstage {
namespace {

Error unanswered(const ApprovalRequest& request, std::string_view cause) {
  return {
      ErrorCode::needs_approval,
      fmt::format("this needs the person's approval, because {}, and {}. Nothing was sent. Ask the person.",
                  request.why, cause)};
}

}  // namespace

void ApprovalDesk::open(ApprovalId id, msg::Ask ask, const Promise<msg::Ask>& promise) {
  if (!audience_.can_ask(ask.client))
    return reply(promise, tl::unexpected{unanswered(ask.request, "nobody is there to ask")});
  const auto supervisor = caf::actor_cast<SupervisorActor>(self_);
  self_->delayed_send(supervisor, limits::approval,
                      msg::Withdraw{id, unanswered(ask.request, "nobody answered")});
  auto on_cancel = std::make_unique<std::stop_callback<std::function<void()>>>(ask.stop, [supervisor, id] {
    caf::anon_send(supervisor,
                   msg::Withdraw{id, {ErrorCode::stopped, "the call was stopped, and nothing was sent"}});
  });
  ask.request.id = std::move(id);
  audience_.publish({ask.client, ask.request});
  waiting_.push_back({std::move(ask), promise, std::move(on_cancel)});
}

std::optional<SessionId> ApprovalDesk::close(const ApprovalId& id, Result<Answer> answer) {
  const auto found =
      std::ranges::find_if(waiting_, [&](const Waiting& waiting) { return waiting.ask.request.id == id; });
  if (found == waiting_.end()) return std::nullopt;
  SessionId session = found->ask.request.session;
  audience_.publish({found->ask.client, ApprovalClosed{id}});
  reply(found->promise, std::move(answer));
  waiting_.erase(found);
  return session;
}

bool ApprovalDesk::waits_for(const SessionId& session) const {
  return std::ranges::any_of(waiting_,
                             [&](const Waiting& waiting) { return waiting.ask.request.session == session; });
}

std::vector<Event> ApprovalDesk::pending() const {
  std::vector<Event> events;
  events.reserve(waiting_.size());
  for (const Waiting& waiting : waiting_) events.push_back({waiting.ask.client, waiting.ask.request});
  return events;
}

}  // namespace offstage
