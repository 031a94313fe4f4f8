#include "actors/input_router.hpp"

#include <map>

#include "actors/support/actor.hpp"
#include "actors/support/limits.hpp"

namespace offstage {
namespace {

class InputRouter {
 public:
  InputRouter(RouterActor::pointer /*self*/, SessionId session) : session_{std::move(session)} {}

  void handle(msg::Connect<Input> connect) { inputs_[connect.surface] = std::move(connect.port); }

  Result<> handle(const msg::Reveal& reveal) {
    ENSURE(check_unused(reveal.permit));
    const Intent& intent = reveal.permit.proposal().intent;
    ENSURE(reveal.context->deadline(limits::answer).not_stopped());
    return inputs_.at(intent.surface)->reveal(intent, reveal.context->deadline(limits::answer));
  }

  Result<Delivery> handle(const msg::Deliver& deliver) {
    ENSURE(check_unused(deliver.permit));
    last_serial_ = deliver.permit.serial();
    Proposal proposal = deliver.permit.proposal();
    TRY(proposal.intent.action, deliver.context->veil.revealed(std::move(proposal.intent.action)));
    const Intent& intent = proposal.intent;
    const auto typed = intent.action.verb == Verb::type ? std::ssize(intent.action.text) : 0;
    const Deadline deadline = deliver.context->deadline(limits::sending + typed * limits::typing_a_byte);
    Input& input = *inputs_.at(intent.surface);
    if (intent.action.verb == Verb::run_script) return run_script(input, proposal, deadline);

    TRY(const auto routes, input.routes(intent, proposal.subject, deadline.within(limits::answer)));
    std::string reason = "the window takes no such input";
    for (const Route route : routes) {
      TRY(const Attempt attempt, attempt_route(input, route, proposal, deadline));
      if (attempt.kind == Attempt::Kind::sent) return Delivery{route, attempt.opened, attempt.reused};
      reason = attempt.reason;
    }
    return fail(ErrorCode::no_route, "{}. Nothing took effect.{}", reason,
                intent.surface == SurfaceKind::desktop ? " Try the application on the private desktop." : "");
  }

  ReplyTo<msg::DeliverHand> handle(const msg::DeliverHand& deliver) {
    ENSURE(check_unused(deliver.permit));
    last_serial_ = deliver.permit.serial();
    const Proposal& proposal = deliver.permit.proposal();
    const Window& window = proposal.subject.window;
    const auto input = inputs_.find(window.surface);
    if (input == inputs_.end()) return fail(ErrorCode::no_window, "the session has no window yet");
    return input->second->pass_on(window.id, proposal.intent.action.by_hand,
                                  deliver.context->deadline(limits::answer));
  }

 private:
  Result<> check_unused(const Permit& permit) const {
    if (permit.session() == session_ && permit.serial() > last_serial_) return {};
    return fail(ErrorCode::blocked, "the permit is used up, or belongs to another session");
  }

  static Result<Delivery> run_script(Input& input, const Proposal& proposal, const Deadline& deadline) {
    TRY(const Subject subject, recheck(input, proposal, deadline.within(limits::answer)));
    ENSURE(deadline.not_stopped());
    TRY(std::string output, input.run_script(proposal.intent, subject, deadline));
    const Route route = proposal.intent.surface == SurfaceKind::browser ? Route::devtools : Route::dbus;
    return Delivery{.route = route, .output = std::move(output)};
  }

  static Result<Attempt> attempt_route(Input& input, Route route, const Proposal& proposal,
                                       const Deadline& deadline) {
    ENSURE(input.await_turn(route, proposal.intent, deadline));
    TRY(const Subject subject, recheck(input, proposal, deadline.within(limits::answer)));
    ENSURE(deadline.not_stopped());
    return input.send(route, proposal.intent, subject, deadline);
  }

  static Result<Subject> recheck(Input& input, const Proposal& proposal, const Deadline& deadline) {
    if (!proposal.intent.window) return proposal.subject;
    auto now = input.examine(proposal.intent, deadline);
    std::optional<std::string_view> changed = now ? broken_binding(proposal.subject, *now) : std::nullopt;
    if (!now && now.error().code == ErrorCode::no_window) changed = "the window";
    if (!now && now.error().code == ErrorCode::stale_ref) changed = "the element";
    if (!changed) return now;
    return fail(ErrorCode::window_changed,
                "{} changed after the action was approved, so nothing was sent. Read again.", *changed);
  }

  SessionId session_;
  std::uint64_t last_serial_ = 0;
  std::map<SurfaceKind, std::shared_ptr<Input>> inputs_;
};

}  // namespace

RouterActor spawn_input_router(caf::actor_system& system, const SharedPorts& ports, SessionId session) {
  return spawn_actor<RouterActor, InputRouter>(system, thread_for(ports->blocking), std::move(session));
}

}  // namespace offstage
