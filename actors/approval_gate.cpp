#include "actors/approval_gate.hpp"

#include "actors/support/actor.hpp"
#include "messages/text/text.hpp"

namespace offstage {

class ApprovalGate {
 public:
  ApprovalGate(GateActor::pointer self, SettingsSource settings, SupervisorActor supervisor,
               SessionId session)
      : self_{self},
        settings_{std::move(settings)},
        supervisor_{std::move(supervisor)},
        session_{std::move(session)} {}

  Result<> handle(const msg::Look& look) const {
    TRY(const SharedSettings settings, settings_());
    return check_sight(*settings, look.window, look.sight);
  }

  void handle(msg::Authorise request, const Promise<msg::Authorise>& promise) {
    if (request.by_person) return reply(promise, issue(request, {{Effect::edit, "the person did it"}, false}));
    const auto decision = decide_now(request);
    if (!decision) return reply(promise, failure(decision));
    if (!decision->ask) return reply(promise, issue(request, *decision));

    msg::Ask ask{{request_for(request.proposal), request.context->caller.client}, request.context->stop};
    ask.question.request.session = session_;
    ask.question.request.effect = decision->judgement.effect;
    ask.question.request.why = decision->judgement.why;
    request_then(self_, supervisor_, std::move(ask),
                 [this, promise, request = std::move(request), asked = *decision](
                     const Result<Answer>& answer) { reply(promise, conclude(request, asked, answer)); });
  }

 private:
  Result<Decision> decide_now(const msg::Authorise& request) const {
    TRY(const SharedSettings settings, settings_());
    return decide(*settings, request.context->caller, request.proposal);
  }

  Result<Permit> conclude(const msg::Authorise& request, const Decision& asked,
                          const Result<Answer>& answer) {
    if (!answer) return failure(answer);
    if (!answer->approved) {
      return fail(ErrorCode::rejected, "the person said no{}. Do not reach the same effect another way.",
                  answer->reason.empty() ? "" : ": " + quote(answer->reason, std::string::npos));
    }
    // The settings may have been tightened while the request waited.
    ENSURE(decide_now(request));
    return issue(request, asked);
  }

  Permit issue(const msg::Authorise& request, const Decision& decision) {
    return {session_, ++serial_, request.proposal, decision};
  }

  GateActor::pointer self_;
  SettingsSource settings_;
  SupervisorActor supervisor_;
  SessionId session_;
  std::uint64_t serial_ = 0;
};

GateActor spawn_approval_gate(caf::actor_system& system, const SharedPorts& ports, SupervisorActor supervisor,
                              SessionId session) {
  return spawn_actor<GateActor, ApprovalGate>(system, Thread::shared, ports->settings, std::move(supervisor),
                                              std::move(session));
}

}  // namespace offstage
