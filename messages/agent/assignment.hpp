#pragma once

#include <optional>
#include <string>
#include <variant>

#include "messages/agent/chat.hpp"
#include "messages/tools/calls.hpp"

namespace offstage::agent {

/// What a worker is asked to do.
struct Assignment {
  std::string goal;
  /// The work stays in this window and its application's dialogs.
  std::optional<WindowName> window;
  /// Every step comes with a marked screenshot.
  bool grounding = false;
};

/// The model says that it cannot finish.
struct GiveUp {
  std::string reason;
  bool needs_person = false;
};

using Move = std::variant<tool::Call, GiveUp>;

/// Fails, saying how to set one, unless the settings name a model.
Result<> check_model(const Settings& settings);

/// The variable that holds the model's key; empty if there is none. A provider's usual variable is read only
/// for that provider's own address.
std::string key_variable(const Settings::Model& model);

/// The environment for anything that is launched.
Environment without_key(Environment environment, const Settings& settings);

/// The system prompt and the tools.
Briefing briefing_for(const Assignment& assignment);

/// What a tool use asks for. Fails with `bad_request` if it is malformed.
Result<Move> interpret(const ToolUse& use, const Assignment& assignment);

}  // namespace offstage::agent
