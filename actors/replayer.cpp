#include "actors/replayer.hpp"

#include "actors/support/job.hpp"

namespace offstage {
namespace {

/// How long a step waits for its target, and then for its expectation.
constexpr Duration step_patience{15000};

class Replayer {
 public:
  Replayer(TaskActor::pointer self, SupervisorActor supervisor, SessionSpec spec, Workflow workflow)
      : self_{self},
        supervisor_{std::move(supervisor)},
        spec_{std::move(spec)},
        workflow_{std::move(workflow)} {
    spec_.kind = SessionKind::task;
    spec_.goal = workflow_.goal;
  }

  void handle(msg::RunTask /*run*/, const Promise<msg::RunTask>& promise) {
    if (job_.running()) return reply(promise, fail(ErrorCode::busy, "the workflow is already running"));
    job_ = serve(promise);
    job_.start();
  }

 private:
  Job<> serve(Promise<msg::RunTask> promise) {
    reply(promise, co_await run());
    self_->quit();
    co_return {};
  }

  Job<TaskResult> run() {
    AWAIT_TRY(const OpenedSession session, ask(self_, supervisor_, msg::Open{spec_}));
    result_.session = session.id;
    auto done = co_await run_steps(session.actor, workflow_.setup, "setup step");
    if (done) done = co_await run_steps(session.actor, workflow_.steps, "step");

    Ending ending{SessionState::done, "every step was done"};
    if (!done) {
      result_.answer = done.error().message;
      ending = {SessionState::needs_attention, result_.answer.substr(0, result_.answer.find(':'))};
    }
    AWAIT_TRY(const SessionInfo ended, ask(self_, supervisor_, msg::Finish{session.id, ending}));
    result_.state = ended.state;
    if (ended.unsaved_work) {
      result_.answer +=
          fmt::format("\nA window would not close, so it is kept in session {}.", session.id.text);
    }
    co_return result_;
  }

  Job<> run_steps(SessionActor session, const std::vector<WorkflowStep>& steps, std::string_view kind) {
    for (std::size_t index = 0; index < steps.size(); ++index) {
      msg::CallTool call{.call = steps[index].call,
                         .caller = spec_.caller,
                         .patience = step_patience,
                         .expect = steps[index].expect};
      auto called = co_await ask(self_, session, std::move(call));
      ToolResult result = called ? std::move(*called) : ToolResult::of(called.error());
      if (result.code)
        co_return fail(*result.code, "{} {} of {} failed: {}", kind, index + 1, steps.size(), result.text);
      result_.answer = std::move(result.text);
      ++result_.steps;
    }
    co_return {};
  }

  TaskActor::pointer self_;
  SupervisorActor supervisor_;
  SessionSpec spec_;
  Workflow workflow_;
  TaskResult result_;
  Job<> job_;
};

}  // namespace

TaskActor spawn_replayer(caf::actor_system& system, SupervisorActor supervisor, SessionSpec spec,
                         Workflow workflow) {
  return spawn_actor<TaskActor, Replayer>(system, Thread::shared, std::move(supervisor), std::move(spec),
                                          std::move(workflow));
}

}  // namespace offstage
