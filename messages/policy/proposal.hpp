#pragma once

#include <optional>
#include <string>

#include "messages/model/action.hpp"
#include "messages/model/approval.hpp"
#include "messages/model/target.hpp"

namespace offstage {

/// An action that is ready to be judged.
struct Proposal {
  Intent intent;
  Subject subject;
  /// The ref of the subject's element.
  std::optional<Ref> ref;
};

/// `fill textbox "Name" e3 with "Ada"`. What goes into a password field is left out.
std::string describe(const Proposal& proposal);

/// The same with none of the text cut short, for the person.
std::string describe_whole(const Proposal& proposal);

/// What the person is shown about a proposal, less the ids and the effect.
ApprovalRequest request_for(const Proposal& proposal);

/// What differs between the subject that was approved and the one that is there now, among the things that a
/// permit binds. Nothing if the permit still holds.
std::optional<std::string_view> broken_binding(const Subject& approved, const Subject& now);

}  // namespace offstage
