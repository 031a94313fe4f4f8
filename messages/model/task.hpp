#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "messages/model/deadline.hpp"
#include "messages/model/session.hpp"

namespace offstage {

struct Tokens {
  /// All that the model read. `cached` is the part that came from its cache.
  std::int64_t input = 0;
  std::int64_t cached = 0;
  std::int64_t output = 0;
};

/// What a task with a model took.
struct TaskCost {
  int model_calls = 0;
  Tokens tokens;
  Duration model{};
  Duration offstage{};
  /// For a slot, for approvals and during take-overs.
  Duration waiting{};
};

struct TaskResult {
  SessionId session;
  SessionState state = SessionState::done;
  std::string answer;
  /// How many steps were completed.
  int steps = 0;
  std::optional<TaskCost> cost;
};

}  // namespace offstage
