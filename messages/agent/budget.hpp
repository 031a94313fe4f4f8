#pragma once

#include <optional>
#include <string>

#include "messages/model/task.hpp"

namespace offstage::agent {

/// Where a task's time goes, and how much is left. It reads no clock.
class Budget {
 public:
  /// The task starts in the queue.
  Budget(const Settings::Limits& limits, Clock::time_point now) : limits_{limits}, since_{now} {}

  /// Says what the session is doing from now on.
  void enter(SessionState state, Clock::time_point now);

  /// Says whether a model is being waited for from now on.
  void set_thinking(bool thinking, Clock::time_point now);

  /// How long until a limit is reached if nothing changes; nothing while both clocks stand still.
  std::optional<Clock::duration> left(Clock::time_point now);

  /// The limit that has been reached, as in "it reached its limit of 300 s of active work".
  std::optional<std::string> exceeded(Clock::time_point now);

  /// Fills in the times.
  void report(TaskCost& cost, Clock::time_point now);

 private:
  void charge(Clock::time_point now);
  Clock::duration active() const { return model_ + offstage_; }
  Clock::duration total() const { return active() + approvals_; }

  Settings::Limits limits_;
  SessionState state_ = SessionState::queued;
  bool thinking_ = false;
  Clock::time_point since_;
  Clock::duration model_{};
  Clock::duration offstage_{};
  Clock::duration approvals_{};
  Clock::duration paused_{};
};

}  // namespace offstage::agent
