#pragma once

#include "messages/tools/calls.hpp"
#include "messages/tools/table.hpp"

namespace offstage::tool {

/// A typed call from a tool's name and JSON arguments. Fails with `bad_request`, naming the field.
Result<Call> parse(std::string_view name, const Json& arguments);

Result<WindowName> parse_window_name(std::string_view text);

}  // namespace offstage::tool
