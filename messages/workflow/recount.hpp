#pragma once

#include <string>

#include "messages/model/tree.hpp"
#include "messages/policy/proposal.hpp"
#include "messages/tools/calls.hpp"

namespace offstage {

/// What is known of an action that was delivered.
struct Deed {
  const Proposal& proposal;
  /// As the caller gave it; for opening an application or address, empty.
  const tool::Perform& call;
  /// The views just before and after; `before` is empty for an opening.
  const Tree& before;
  const Tree& after;
  /// The caller came to this window by naming it, not through its last action.
  bool switched_window = false;
};

/// The action as a workflow's step, in JSON, with the texts that were typed still in it. Targets are given by
/// role, name and surroundings. A password is replaced by a named secret.
std::string recount(const Deed& deed);

/// What a workflow keeps of a session's start.
std::string recount_goal(const std::string& goal);

/// A target that means this element of the tree and no other, without its ref.
Target target_for(const Tree& tree, const Element& element);

/// A short text that the step brought about and that another run should bring about too; empty if there is
/// none.
std::string expectation(const Tree& before, const Tree& after);

}  // namespace offstage
