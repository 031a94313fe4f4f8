#pragma once

#include <string>

#include "messages/model/session.hpp"

namespace offstage {

struct TaskResult {
  SessionId session;
  SessionState state = SessionState::done;
  std::string answer;
  /// How many steps were completed.
  int steps = 0;
};

}  // namespace offstage
