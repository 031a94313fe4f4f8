#pragma once

#include "messages/model/deadline.hpp"

namespace offstage {

/// The time left of a wait. Slow reads use it up as waiting does, and so does a wait that a surface says it
/// made, even if the clock has not moved.
class Countdown {
 public:
  explicit Countdown(Duration limit) : end_{Clock::now() + limit}, unwaited_{limit} {}

  Duration left() const { return std::min(unwaited_, std::chrono::ceil<Duration>(end_ - Clock::now())); }
  bool over() const { return left() <= Duration{}; }
  void waited(Duration length) { unwaited_ -= length; }

 private:
  Clock::time_point end_;
  Duration unwaited_;
};

}  // namespace offstage
