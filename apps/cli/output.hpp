#pragma once

#include <string>
#include <string_view>

#include "apps/client/request_text.hpp"
#include "messages/wire/json.hpp"

namespace offstage::cli {

/// A line of the result, on standard output.
void print(std::string_view line);
void print_json(const Json& json);

/// A line of progress or complaint, on standard error.
void tell(std::string_view line);

/// `14:02:11.480 input         click button "Save" e14`
std::string feed_line(const Json& entry);

using client::request_text;

}  // namespace offstage::cli
