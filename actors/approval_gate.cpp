#include "actors/approval_gate.hpp"

#include <list>

#include "actors/gate/exhibits.hpp"
#include "messages/policy/guards.hpp"
#include "messages/text/text.hpp"

namespace offstage {

class ApprovalGate {
 public:
  ApprovalGate(GateActor::pointer self, SharedPorts ports, SupervisorActor supervisor, SessionId session,
               Witnesses witnesses)
      : self_{self},
        ports_{std::move(ports)},
        supervisor_{std::move(supervisor)},
        session_{std::move(session)},
        exhibits_{self, std::move(witnesses)} {}

  Result<> handle(const msg::Look& look) {
    TRY(const SharedSettings settings, ports_->settings());
    ENSURE(check_sight(*settings, look.window, look.sight));
    past_.saw(look.window);
    return {};
  }

  void handle(const msg::Saw& saw) { past_.saw(saw.window); }

  void handle(msg::Authorise request, const Promise<msg::Authorise>& promise) {
    if (request.by_person)
      return reply(promise,
                   issue(request, {{Effect::edit, "the person did it"}, false, {}, Consent::person}));
    for (std::string& file : request.proposal.intent.action.files) file = ports_->policy.real_path(file);
    auto decision = decide_now(request);
    if (!decision) return reply(promise, failure(decision));
    if (!decision->ask) return reply(promise, issue(request, std::move(*decision)));
    launch(seek_permit(std::move(request), std::move(*decision)), promise);
  }

  void handle(msg::ShowPixels show, const Promise<msg::ShowPixels>& promise) {
    launch(masking_for(std::move(show)), promise);
  }

 private:
  template <class T>
  void launch(Job<T> job, caf::typed_response_promise<Result<T>> promise) {
    std::erase_if(jobs_, [](const Job<>& old) { return !old.running(); });
    jobs_.push_back(answer_with(std::move(job), std::move(promise)));
    jobs_.back().start();
  }

  template <class T>
  static Job<> answer_with(Job<T> job, caf::typed_response_promise<Result<T>> promise) {
    reply(promise, co_await job);
    co_return {};
  }

  Result<Decision> decide_now(const msg::Authorise& request) const {
    const CallContext& context = *request.context;
    TRY(const SharedSettings settings, ports_->settings());
    auto paths = paths_in(request.proposal, context.caller.environment.get("HOME"));
    for (std::string& path : paths) path = ports_->policy.real_path(path);
    TRY(Decision decision, decide(*settings, context.caller, request.proposal, past_, paths));
    // The person is not asked about a secret that could not be typed anyway.
    if (const Action& action = request.proposal.intent.action; !action.secrets.empty())
      ENSURE(context.veil.revealed(action));
    return decision;
  }

  Job<Permit> seek_permit(msg::Authorise request, Decision decision) {
    if (decision.grant && request.context->caller.workflow_approved) {
      decision.consent = Consent::standing_approval;
      co_return issue(request, std::move(decision));
    }
    if (run_.covers(request, decision)) {
      decision.consent = Consent::person;
      co_return issue(request, std::move(decision));
    }
    const Context context = request.context;
    Question question{request_for(request.proposal), context->caller.client,
                      request.proposal.intent.surface == SurfaceKind::browser};
    question.request.session = session_;
    question.request.effect = decision.judgement.effect;
    question.request.why = decision.judgement.why;
    question.request.grant = decision.grant;
    AWAIT_TRY(decision.consent, ask(self_, supervisor_, msg::Consult{question}));
    if (decision.consent == Consent::missing) {
      AWAIT_TRY(Run run, exhibits_.add_run(question.request, request, decision));
      AWAIT_ENSURE(exhibits_.add_window(question.request, context, request.proposal));
      AWAIT_ENSURE(ask_person(std::move(question), context));
      decision.consent = Consent::person;
      run_ = std::move(run);
    }
    // The settings may have been tightened while the request waited.
    CO_TRY(const Decision now, decide_now(request));
    if (decision.consent != Consent::person && now.ask && now.grant != decision.grant)
      co_return co_await seek_permit(std::move(request), now);
    co_return issue(request, std::move(decision));
  }

  Job<> ask_person(Question question, Context context) {
    AWAIT_TRY(const Answer answer, ask(self_, supervisor_, msg::Ask{std::move(question), context->stop}));
    if (answer.approved) co_return {};
    co_return fail(ErrorCode::rejected, "the person said no{}. Do not reach the same effect another way.",
                   answer.reason.empty() ? "" : ": " + quote(answer.reason, std::string::npos));
  }

  Job<Masking> masking_for(msg::ShowPixels show) {
    CO_TRY(const SharedSettings settings, ports_->settings());
    const Caller& caller = show.context->caller;
    if (!is_cloud(*settings, caller) || !has_private_pixels(show.window)) co_return Masking::none;
    switch (settings->privacy.cloud_vision) {
      case CloudVision::on: co_return Masking::none;
      case CloudVision::mask_all: co_return Masking::all;
      case CloudVision::mask_sensitive: co_return Masking::sensitive;
      case CloudVision::off:
        co_return fail(ErrorCode::blocked,
                       "these pixels are private, and the settings keep them from a cloud model. Use "
                       "read_screen_ax, or ask the person.");
      case CloudVision::ask: break;
    }
    if (!vision_) {
      const Proposal looking{.subject = {show.window}};
      Question question{{.session = session_,
                         .effect = Effect::navigation,
                         .why = "a cloud model would see this session's private windows from now on",
                         .action = "screenshot",
                         .app = show.window.app.name,
                         .title = show.window.title,
                         .url = show.window.url},
                        caller.client};
      AWAIT_ENSURE(ask(self_, supervisor_, msg::Consult{question}));
      AWAIT_ENSURE(exhibits_.add_window(question.request, show.context, looking));
      const auto answer = co_await ask_person(std::move(question), show.context);
      if (!answer && answer.error().code != ErrorCode::rejected) co_return failure(answer);
      vision_ = answer;
    }
    co_return vision_->map([] { return Masking::none; });
  }

  Permit issue(const msg::Authorise& request, Decision decision) {
    past_.did(request.proposal);
    return {session_, ++serial_, request.proposal, std::move(decision)};
  }

  GateActor::pointer self_;
  SharedPorts ports_;
  SupervisorActor supervisor_;
  SessionId session_;
  Exhibits exhibits_;
  std::uint64_t serial_ = 0;
  Past past_;
  Run run_;
  /// What the person said about private pixels, once they have been asked.
  std::optional<Result<>> vision_;
  std::list<Job<>> jobs_;
};

GateActor spawn_approval_gate(caf::actor_system& system, const SharedPorts& ports, SupervisorActor supervisor,
                              SessionId session, Witnesses witnesses) {
  return spawn_actor<GateActor, ApprovalGate>(system, Thread::shared, ports, std::move(supervisor),
                                              std::move(session), std::move(witnesses));
}

}  // namespace offstage
