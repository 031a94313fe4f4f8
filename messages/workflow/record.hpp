#pragma once

#include <span>
#include <string>

#include "messages/model/event.hpp"

namespace offstage {

/// The text of a workflow file that repeats what a session's feed says was delivered. Typed texts become
/// named values. Fails with `bad_request` if no action was delivered.
Result<std::string> workflow_from(std::span<const FeedEntry> feed);

/// A name for the value that goes into the field with this label, such as `first_name`.
std::string value_name(std::string_view label, std::string_view otherwise);

}  // namespace offstage
