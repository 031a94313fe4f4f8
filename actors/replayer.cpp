#include "actors/replayer.hpp"

#include "actors/replay/playing.hpp"

namespace offstage {
namespace {

class Replayer {
 public:
  Replayer(TaskActor::pointer self, SupervisorActor supervisor, SessionSpec spec, Steps setup, Steps steps,
           Grant grant)
      : self_{self},
        driver_{self, std::move(supervisor), std::move(spec)},
        setup_{std::move(setup)},
        steps_{std::move(steps)},
        grant_{std::move(grant)} {}

  void handle(msg::RunTask /*run*/, const Promise<msg::RunTask>& promise) { driver_.serve(run(), promise); }

 private:
  Job<TaskResult> run() {
    AWAIT_TRY(driver_.spec().caller.workflow_approved, is_approved(self_, driver_.supervisor(), grant_));
    AWAIT_ENSURE(driver_.open());
    TaskResult result;
    auto done = co_await play(driver_, setup_, "setup step", result);
    if (done) done = co_await play(driver_, steps_, "step", result);

    Ending ending{SessionState::done, "every step was done"};
    if (!done) {
      result.answer = done.error().message;
      ending = {SessionState::needs_attention, result.answer.substr(0, result.answer.find(':'))};
    }
    AWAIT_ENSURE(driver_.finish(ending, result));
    co_return result;
  }

  TaskActor::pointer self_;
  TaskDriver<> driver_;
  Steps setup_;
  Steps steps_;
  Grant grant_;
};

}  // namespace

TaskActor spawn_replayer(caf::actor_system& system, SupervisorActor supervisor, SessionSpec spec, Steps setup,
                         Steps steps, Grant grant) {
  return spawn_actor<TaskActor, Replayer>(system, Thread::shared, std::move(supervisor), std::move(spec),
                                          std::move(setup), std::move(steps), std::move(grant));
}

}  // namespace offstage
