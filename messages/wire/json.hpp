#pragma once

#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

#include "messages/model/error.hpp"

namespace offstage {

using Json = nlohmann::ordered_json;

/// Fails with `bad_request` and the place of the fault, also for nesting deeper than anyone needs.
Result<Json> parse_json(std::string_view text);

/// One line of JSON and its newline. Invalid UTF-8 becomes U+FFFD.
std::string json_line(const Json& json);

}  // namespace offstage
