#pragma once

#include <cstdint>
#include <string>

#include "messages/model/ids.hpp"

namespace offstage {

/// From the least to the most that can come of an action.
enum class Effect : std::uint8_t { navigation, edit, consequential };

/// What the person is asked. Every text is raw, and is escaped where it is shown.
struct ApprovalRequest {
  ApprovalId id;
  SessionId session;
  Effect effect = Effect::consequential;
  /// Why the action has that effect.
  std::string why;
  std::string action;
  std::string app;
  std::string title;
  std::string url;
  /// The element's role and its name, which is already quoted.
  std::string element;
  /// The exact text, keys, address or files.
  std::string text;
};

struct Answer {
  bool approved = false;
  /// For a rejection: what the agent is told.
  std::string reason;
};

}  // namespace offstage
