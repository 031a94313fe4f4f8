#include "messages/wire/json.hpp"

#include <stdexcept>

#include "messages/text/text.hpp"

namespace offstage {
namespace {

/// Copying and printing JSON recurse, so unbounded nesting would overflow the stack.
constexpr int deepest_nesting = 64;

}  // namespace

Result<Json> parse_json(std::string_view text) {
  try {
    return Json::parse(text, [](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
      if (depth > deepest_nesting)
        throw std::length_error{fmt::format("nested deeper than {}", deepest_nesting)};
      return true;
    });
  } catch (const std::exception& error) {
    // The library starts with its own error id, and quotes the input, which may hold a password.
    std::string_view what = error.what();
    if (what.starts_with('[')) what.remove_prefix(what.find("] ") + 2);
    return fail(ErrorCode::bad_request, "not valid JSON: {}",
                escape(what.substr(0, what.find("; last read"))));
  }
}

std::string json_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace offstage
