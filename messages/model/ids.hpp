#pragma once

#include <string>

namespace offstage {

/// Names one session, across restarts of the daemon too. Safe as a file name.
struct SessionId {
  std::string text;

  auto operator<=>(const SessionId&) const = default;
};

struct ApprovalId {
  std::string text;

  auto operator<=>(const ApprovalId&) const = default;
};

}  // namespace offstage
