#pragma once

#include "messages/tools/calls.hpp"
#include "messages/tools/table.hpp"

// The arguments here have passed their tool's schema. These functions check what a schema cannot say.

namespace offstage::tool {

/// The action and targets of `perform` or, with no `action`, of `scroll`.
Result<Perform> parse_action(const Json& arguments);

Result<std::optional<Ref>> parse_ref(const Json& arguments);

/// An `http` or `https` address, given in `field`.
Result<std::string> parse_address(std::string_view field, std::string_view text);

}  // namespace offstage::tool
