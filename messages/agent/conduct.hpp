#pragma once

#include <map>
#include <optional>
#include <string>

#include "messages/agent/chat.hpp"
#include "messages/model/outcome.hpp"
#include "messages/tools/calls.hpp"

namespace offstage::agent {

/// Watches how a model works, and says when it is getting nowhere or claims more than it has seen.
class Conduct {
 public:
  /// Counts a reply, with what was wrong with it, if anything. Three malformed ones in a row are a stall.
  void note_reply(std::string fault);

  /// Counts a step. Gives a warning for the model if one more like it would be a stall.
  std::string note_step(const ToolUse& use, const tool::Call& call, const ToolResult& result);

  /// The person has worked in the window, and the model has been shown it afresh.
  void note_hand_back() {
    repeats_.clear();
    unverified_ = false;
  }

  /// Why the task must end, as in "it stalled: …".
  std::optional<std::string> stall() const;

  /// What to say to an answer that follows an unverified action. It is said once in a task.
  std::optional<std::string> challenge();

 private:
  struct Repeat {
    int times = 0;
    std::string result;
  };

  int malformed_ = 0;
  std::string fault_;
  /// The calls since something last changed.
  std::map<std::string, Repeat> repeats_;
  std::string stuck_on_;
  bool unverified_ = false;
  bool challenged_ = false;
};

/// What to tell a model whose reply is neither an answer nor calls that can be run.
std::optional<std::string> fault_of(const Reply& reply);

}  // namespace offstage::agent
