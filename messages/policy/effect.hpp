#pragma once

#include <string>

#include "messages/policy/proposal.hpp"

namespace offstage {

struct Judgement {
  Effect effect = Effect::consequential;
  /// Completes "because".
  std::string why;
};

/// What can come of a proposal, judged from what it would act on and never from the caller's word.
Judgement judge(const Proposal& proposal);

/// Whether a typed text leaves its field and then holds a Space or an Enter, which may press any control.
bool presses_blindly(const Action& action, const Subject& subject);

}  // namespace offstage
