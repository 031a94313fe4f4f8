#pragma once

#include <string>

#include "actors/session/crew.hpp"

namespace offstage {

/// An action that was sent.
struct Step {
  std::string description;
  Route route = Route::accessibility;
  bool changed = false;
  std::optional<WindowId> opened;
  /// What had changed since the last result, before the action. Each line starts with a newline.
  std::string earlier;
  /// What a script gave.
  std::string output;
};

/// Whether the caller is to be told what changed before the action, apart from what the action changes.
enum class Earlier : std::uint8_t { report, fold_in };

/// The one way of every action: permit, write down, deliver, settle and compare.
Job<Step> carry_out(Crew& crew, Proposal proposal, Earlier earlier);

/// Resolves the call's targets, and carries it out.
Job<Step> perform(Crew& crew, tool::Perform call, Earlier earlier);

/// `changed: click button "Save" e14`
std::string headline(const Step& step);

}  // namespace offstage
