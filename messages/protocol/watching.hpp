#pragma once

#include <optional>

#include "messages/model/hand.hpp"
#include "messages/model/live.hpp"
#include "messages/model/tree.hpp"
#include "messages/protocol/protocol.hpp"
#include "messages/tools/calls.hpp"

// What the person's front ends send to a session. None of it waits behind the agent's calls.

namespace offstage {

/// What a person who has control needs beside the pixels.
struct HandView {
  /// Empty unless the session is in a tab.
  std::vector<Window> tabs;
  std::optional<Prompt> prompt;
};

}  // namespace offstage

namespace offstage::msg {

/// Shows the viewer the session's current window, whichever that is, until either goes.
struct Watch {
  using Reply = NoReply;
  Viewer viewer;
};

/// Gives the person control, or hands it back. The reply comes once the agent's call has been cut short.
struct TakeOver {
  using Reply = Replies<>;
  bool taken = true;
};

/// Passes on input of the person who has control, in order.
struct ByHand {
  using Reply = Replies<HandView>;
  std::vector<HandInput> inputs;
  /// The `windowID` of a tab to go to first.
  std::string tab;
};

/// The controls in view when the current window was last read. It reads nothing itself.
struct ListControls {
  using Reply = Replies<std::vector<Element>>;
};

struct ShowEvidence {
  using Reply = Replies<std::vector<std::string>>;
  EvidenceKind kind;
};

}  // namespace offstage::msg
