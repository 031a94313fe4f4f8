#pragma once

#include <coroutine>
#include <stop_token>

#include "actors/support/actor.hpp"
#include "messages/agent/budget.hpp"
#include "messages/protocol/supervisor.hpp"
#include "messages/protocol/task.hpp"

namespace offstage {

namespace msg {

struct CheckTime {
  using Reply = NoReply;
};

}  // namespace msg

using WorkerActor = Interface<msg::RunTask, msg::Publish, msg::CheckTime>;

/// Follows a worker's session through approvals and take-overs, and cuts the work short when its time is up.
class Timekeeper {
 public:
  Timekeeper(WorkerActor::pointer self, const Settings::Limits& limits)
      : self_{self}, budget_{limits, now()} {}
  Timekeeper(const Timekeeper&) = delete;
  Timekeeper& operator=(const Timekeeper&) = delete;
  ~Timekeeper() { cancel_.request_stop(); }

  void on_state(SessionState state);
  void check_time();
  void set_thinking(bool thinking) { budget_.set_thinking(thinking, now()); }
  void report(TaskCost& cost) { budget_.report(cost, now()); }

  /// Aborts whatever is in flight. The first reason stands.
  void cut_short(Ending ending);
  const std::optional<Ending>& cut() const { return cut_; }
  const std::stop_source& cancel() const { return cancel_; }

  /// Whether the person has had control since the last `co_await hand_back()`.
  bool was_taken_over() const { return was_taken_over_; }

  /// Waits while the person has control, unless the work is cut short.
  auto hand_back() {
    struct Awaiter {
      Timekeeper& keeper;

      bool await_ready() const { return keeper.state_ != SessionState::taken_over || keeper.cut_; }
      void await_suspend(std::coroutine_handle<> job) const { keeper.waiting_ = job; }
      void await_resume() const { keeper.was_taken_over_ = false; }
    };
    return Awaiter{*this};
  }

 private:
  Clock::time_point now() const { return self_->clock().now(); }
  void wake();

  WorkerActor::pointer self_;
  agent::Budget budget_;
  SessionState state_ = SessionState::queued;
  bool was_taken_over_ = false;
  std::optional<Ending> cut_;
  std::stop_source cancel_;
  std::coroutine_handle<> waiting_;
};

}  // namespace offstage
