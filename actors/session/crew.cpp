#include "actors/session/crew.hpp"

#include "actors/approval_gate.hpp"
#include "actors/capture_stream.hpp"
#include "actors/input_router.hpp"
#include "actors/journal.hpp"
#include "actors/session/privacy.hpp"
#include "actors/window_tracker.hpp"
#include "messages/agent/assignment.hpp"
#include "messages/text/text.hpp"
#include "messages/tree/select.hpp"
#include "messages/workflow/recount.hpp"

namespace offstage {

Crew::Crew(SessionActor::pointer self, SharedPorts ports, SupervisorActor boss, SessionStart start)
    : supervisor{std::move(boss)},
      journal{spawn_journal(self->system(), ports, supervisor, start.info)},
      tracker{spawn_window_tracker(self->system(), ports, start.info.progress.last_ref)},
      router{spawn_input_router(self->system(), ports, start.info.id)},
      capture{spawn_capture_stream(self->system(), ports)},
      gate{spawn_approval_gate(self->system(), ports, supervisor, start.info.id, {tracker, capture})},
      self_{self},
      ports_{std::move(ports)},
      start_{std::move(start)} {
  self->link_to(journal);
  self->link_to(tracker);
  self->link_to(gate);
  self->link_to(router);
  self->link_to(capture);
  // Links are weak, and CAF destroys an actor's state before it signals them. This holds the children until
  // then.
  self->attach_functor([held = std::tuple{journal, tracker, gate, router, capture}] { std::ignore = held; });
  const SessionInfo& info = start_.info;
  record(FeedEntry::Kind::start,
         fmt::format("{} {}{}", start_.kept.empty() ? "started" : "resumed", quote(info.name),
                     info.goal.empty() ? "" : " to " + quote(info.goal)),
         recount_goal(info.goal));
}

Job<> Crew::begin(const msg::CallTool& call) {
  CO_TRY(SharedSettings settings, ports_->settings());
  position = {};
  veil_.renew(load_secrets(*settings, start_.spec.caller.environment, ports_->policy),
              settings->privacy.filter && is_cloud(*settings, call.caller));
  context_ = std::make_shared<const CallContext>(
      CallContext{std::move(settings), call.caller, call.cancel.get_token(), call.patience, veil_});
  CO_ENSURE(context_->deadline({}).not_stopped());
  const bool glances = std::holds_alternative<tool::ScreenContext>(call.call);
  CO_ENSURE(check_agent(*context_->settings, call.caller,
                        glances ? Capability::screen_context : Capability::computer_use));
  witness_ = call.witness;
  for (const SurfaceKind surface : start_.kept) AWAIT_ENSURE(attach(surface));
  co_return {};
}

Job<> Crew::attach(SurfaceKind surface) {
  if (attached_.contains(surface)) co_return {};
  co_return co_await attach_afresh(surface);
}

Job<> Crew::attach_afresh(SurfaceKind surface) {
  if (const auto known = attached_.find(surface); known != attached_.end() && !known->second()) co_return {};
  const auto session = caf::actor_cast<SessionActor>(self_);
  // A weak handle, because a surface may keep the visit after the session has gone.
  auto show = [address = session.address()](std::string status) {
    if (const auto alive = caf::actor_cast<SessionActor>(address))
      caf::anon_send(alive, msg::ShowStatus{std::move(status)});
  };
  const Caller& starter = start_.spec.caller;
  auto visit = std::make_shared<const Visit>(
      Visit{id(), starter.agent, agent::without_key(starter.environment, *context_->settings),
            ports_->settings, show});
  AWAIT_TRY(const auto handles, ask(supervisor, msg::Attach{surface, visit, session, context_->stop}));
  self_->send(tracker, msg::Connect<Reader>{surface, handles->reader});
  self_->send(router, msg::Connect<Input>{surface, handles->input});
  self_->send(capture, msg::Connect<Capture>{surface, handles->capture});
  attached_[surface] = handles->lost;
  co_return {};
}

Job<> Crew::attach_desktop(Sight sight) {
  AWAIT_ENSURE(ask(gate, msg::Look{context_, Window{.surface = SurfaceKind::desktop}, sight}));
  co_return co_await attach_afresh(SurfaceKind::desktop);
}

Job<> Crew::attach_exec() {
  // It fails for as long as no program has been run.
  if (ports_->exec_environment) std::ignore = co_await attach_afresh(SurfaceKind::exec);
  co_return {};
}

Job<Window> Crew::enter(std::optional<WindowName> name, std::optional<Ref> ref, Sight sight) {
  // The window that the session was started on becomes the current one, which a dialog may be covering.
  if (!name && start_.spec.window) AWAIT_ENSURE(enter(start_.spec.window, {}, sight));
  AWAIT_TRY(auto window, ask(tracker, msg::Locate{context_, name, ref}));
  if (!window) {
    AWAIT_ENSURE(attach_exec());
    AWAIT_TRY(window, ask(tracker, msg::Locate{context_, name, ref}));
  }
  const Environment& persons = start_.spec.caller.environment;
  if (!window && !(persons.get("DISPLAY").empty() && persons.get("WAYLAND_DISPLAY").empty())) {
    AWAIT_ENSURE(attach_desktop(sight));
    AWAIT_TRY(window, ask(tracker, msg::Locate{context_, name, ref}));
  }
  if (!window) co_return select(std::span<const Window>{}, *name);

  AWAIT_ENSURE(ask(gate, msg::Look{context_, *window, sight}));
  self_->send(tracker, msg::Use{*window});
  start_.spec.window.reset();
  progress().window = window;
  co_return std::move(*window);
}

Job<std::string> Crew::take_report() {
  AWAIT_TRY(Report report, ask(tracker, msg::TakeReport{}));
  if (report.window) {
    self_->send(gate, msg::Saw{*report.window});
    start_.spec.window.reset();
    progress().window = std::move(report.window);
  }
  co_return std::move(report.text);
}

void Crew::note_entry(const Proposal& proposal) {
  if (!veil_.note(proposal)) return;
  CallContext renewed = *context_;
  renewed.veil = veil_;
  context_ = std::make_shared<const CallContext>(std::move(renewed));
}

Job<> Crew::foretell(std::string action) {
  if (!witness_) co_return {};
  co_return co_await ask(witness_, msg::Foretell{id(), std::move(action)});
}

void Crew::record(FeedEntry::Kind kind, std::string text, std::string step) {
  self_->send(journal, msg::Record{client(), kind, veil_.over(std::move(text)), std::move(step)});
}

void Crew::show_status(std::string status) {
  progress().status = veil_.over(std::move(status));
  self_->send(supervisor, msg::ReportProgress{id(), client(), progress()});
  if (const auto& window = progress().window) {
    // By hand, a person opens windows that the tracker does not follow.
    const bool has_display =
        window->surface != SurfaceKind::desktop && window->surface != SurfaceKind::browser;
    self_->send(capture, msg::Feature{*window, progress().taken_over && has_display});
  }
}

}  // namespace offstage
