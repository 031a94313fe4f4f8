#pragma once

#include <algorithm>
#include <chrono>
#include <stop_token>

#include "messages/model/error.hpp"

namespace offstage {

using Clock = std::chrono::steady_clock;
using Duration = std::chrono::milliseconds;

/// Bounds a blocking call: it returns by `at`, and at once when `stop` fires.
struct Deadline {
  Clock::time_point at;
  std::stop_token stop;

  static Deadline after(Clock::duration limit, std::stop_token stop = {}) {
    return {Clock::now() + limit, std::move(stop)};
  }

  /// This deadline, or an earlier one `limit` from now.
  Deadline within(Clock::duration limit) const { return {std::min(at, Clock::now() + limit), stop}; }
  bool passed() const { return Clock::now() >= at; }

  /// `stopped` once the token has fired. A port asks before each thing that it sends.
  Result<> not_stopped() const {
    if (stop.stop_requested()) return fail(ErrorCode::stopped, "the call was stopped");
    return {};
  }
};

}  // namespace offstage
