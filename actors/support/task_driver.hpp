#pragma once

#include "actors/support/job.hpp"
#include "messages/protocol/supervisor.hpp"
#include "messages/protocol/task.hpp"

namespace offstage {

/// What every task's actor does with its session: opens it, calls tools in it, and finishes it.
template <class Handle = TaskActor>
class TaskDriver {
 public:
  TaskDriver(Handle::pointer self, SupervisorActor supervisor, SessionSpec spec)
      : self_{self}, supervisor_{std::move(supervisor)}, spec_{std::move(spec)} {
    spec_.kind = SessionKind::task;
  }

  SessionSpec& spec() { return spec_; }
  const SupervisorActor& supervisor() const { return supervisor_; }
  const OpenedSession& session() const { return session_; }

  /// Answers `RunTask` with the job's result, and then ends the actor.
  void serve(Job<TaskResult> task, const Promise<msg::RunTask>& promise) {
    if (job_.running()) return reply(promise, fail(ErrorCode::busy, "the task is already running"));
    job_ = answer(std::move(task), promise);
    job_.start();
  }

  /// Waits for a slot.
  Job<> open() {
    AWAIT_TRY(session_, ask(self_, supervisor_, msg::Open{spec_}));
    co_return {};
  }

  /// Calls as the task's caller. The job never fails: a session that has gone gives an error result.
  Job<ToolResult> call(msg::CallTool message) {
    message.caller = spec_.caller;
    auto result = co_await ask(self_, session_.actor, std::move(message));
    co_return result ? std::move(*result) : ToolResult::of(result.error());
  }

  /// Ends the session, unless it has ended already, and completes `result` with what became of it.
  Job<SessionInfo> finish(Ending ending, TaskResult& result) {
    AWAIT_TRY(SessionInfo ended, ask(self_, supervisor_, msg::Finish{session_.id, std::move(ending)}));
    result.session = ended.id;
    result.state = ended.state;
    if (ended.unsaved_work)
      result.answer += fmt::format("\nA window would not close, so it is kept in session {}.", ended.id.text);
    co_return ended;
  }

 private:
  Job<> answer(Job<TaskResult> task, Promise<msg::RunTask> promise) {
    reply(promise, co_await task);
    self_->quit();
    co_return {};
  }

  Handle::pointer self_;
  SupervisorActor supervisor_;
  SessionSpec spec_;
  OpenedSession session_;
  Job<> job_;
};

}  // namespace offstage
