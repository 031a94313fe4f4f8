#include "actors/supervisor/approval_desk.hpp"

#include <algorithm>

#include "actors/support/limits.hpp"

namespace offstage {
namespace {

constexpr std::string_view nobody_there = "nobody is there to ask";

Error unanswered(const ApprovalRequest& request, std::string_view cause) {
  return {
      ErrorCode::needs_approval,
      fmt::format("this needs the person's approval, because {}, and {}. Nothing was sent. Ask the person.",
                  request.why, cause)};
}

bool autopilot_answers(const Question& question) { return question.in_browser && question.request.grant; }

}  // namespace

Result<Consent> ApprovalDesk::consult(const Question& question, bool autopilot) const {
  const ApprovalRequest& request = question.request;
  if (autopilot && autopilot_answers(question)) return Consent::autopilot;
  const auto covers = [&request](const StandingApproval& approval) {
    return approval.grant == request.grant && approval.session.value_or(request.session) == request.session;
  };
  if (std::ranges::any_of(standing_, covers)) return Consent::standing_approval;
  if (audience_.can_ask(question.client)) return Consent::missing;
  return tl::unexpected{unanswered(request, nobody_there)};
}

void ApprovalDesk::open(ApprovalId id, msg::Ask ask, const Promise<msg::Ask>& promise) {
  Question& question = ask.question;
  if (!audience_.can_ask(question.client))
    return reply(promise, tl::unexpected{unanswered(question.request, nobody_there)});
  const auto supervisor = caf::actor_cast<SupervisorActor>(self_);
  self_->delayed_send(supervisor, limits::approval,
                      msg::Withdraw{id, unanswered(question.request, "nobody answered")});
  auto on_cancel = std::make_unique<std::stop_callback<std::function<void()>>>(ask.stop, [supervisor, id] {
    caf::anon_send(supervisor,
                   msg::Withdraw{id, {ErrorCode::stopped, "the call was stopped, and nothing was sent"}});
  });
  question.request.id = std::move(id);
  audience_.publish({question.client, question.request});
  waiting_.push_back({std::move(question), promise, std::move(on_cancel)});
}

std::optional<SessionId> ApprovalDesk::close(const ApprovalId& id, Result<Answer> answer) {
  const auto found = find(id);
  if (found == waiting_.end()) return std::nullopt;
  SessionId session = found->question.request.session;
  audience_.publish({found->question.client, ApprovalClosed{id}});
  reply(found->promise, std::move(answer));
  waiting_.erase(found);
  return session;
}

Result<bool> ApprovalDesk::update_standing(const ApprovalId& id, const Answer& answer) {
  auto approvals = standing_;
  if (!answer.approved) {
    if (std::erase_if(approvals, [&](const StandingApproval& approval) { return approval.id == id; }) == 0)
      return false;
    return replace_standing(std::move(approvals)).map([] { return true; });
  }
  const auto found = find(id);
  if (found == waiting_.end() || answer.span == Span::once) return false;
  const ApprovalRequest& request = found->question.request;
  if (!request.grant) {
    return fail(ErrorCode::bad_request,
                "this request can only be approved once, and it is still waiting. Approve it without --for.");
  }
  approvals.push_back({id, *request.grant});
  if (answer.span == Span::session) approvals.back().session = request.session;
  return replace_standing(std::move(approvals)).map([] { return false; });
}

Result<ApprovalId> ApprovalDesk::add_standing(ApprovalId id, const Grant& grant) {
  for (const StandingApproval& approval : standing_) {
    if (approval.grant == grant && !approval.session) return approval.id;
  }
  auto approvals = standing_;
  approvals.push_back({id, grant});
  ENSURE(replace_standing(std::move(approvals)));
  return id;
}

void ApprovalDesk::engage_autopilot(const SessionId& session) {
  std::vector<ApprovalId> answered;
  for (const Waiting& waiting : waiting_) {
    if (waiting.question.request.session == session && autopilot_answers(waiting.question))
      answered.push_back(waiting.question.request.id);
  }
  for (const ApprovalId& id : answered) close(id, Answer{true});
}

std::vector<StandingApproval> ApprovalDesk::standing(const std::function<bool(const SessionId&)>& runs) {
  std::erase_if(standing_, [&](const StandingApproval& approval) {
    return approval.session && !runs(*approval.session);
  });
  return standing_;
}

bool ApprovalDesk::waits_for(const SessionId& session) const {
  return std::ranges::any_of(
      waiting_, [&](const Waiting& waiting) { return waiting.question.request.session == session; });
}

std::vector<Event> ApprovalDesk::pending() const {
  std::vector<Event> events;
  events.reserve(waiting_.size());
  for (const Waiting& waiting : waiting_)
    events.push_back({waiting.question.client, waiting.question.request});
  return events;
}

std::list<ApprovalDesk::Waiting>::iterator ApprovalDesk::find(const ApprovalId& id) {
  return std::ranges::find_if(waiting_,
                              [&](const Waiting& waiting) { return waiting.question.request.id == id; });
}

Result<> ApprovalDesk::replace_standing(std::vector<StandingApproval> approvals) {
  auto for_always = approvals;
  std::erase_if(for_always, [](const StandingApproval& approval) { return approval.session.has_value(); });
  ENSURE(save_(for_always));
  standing_ = std::move(approvals);
  return {};
}

}  // namespace offstage
