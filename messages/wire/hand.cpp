#include "messages/wire/hand.hpp"

#include <algorithm>

namespace offstage {
namespace {

constexpr int farthest = 30000;
constexpr int last_button = 2;
constexpr int most_clicks = 3;

}  // namespace

Result<HandInput> decode_hand_input(const Json& json) {
  const auto number = [&json](const char* field, int least, int most) {
    return static_cast<int>(std::clamp<double>(json.value(field, 0.0), least, most));
  };
  try {
    const auto kind = parse_enum<HandInput::Kind>(json.at("kind").get<std::string>());
    const auto keys = parse_keys(json.value("keys", ""));
    if (kind > HandInput::Kind::give_back && keys && (kind == HandInput::Kind::key) != keys->key.empty()) {
      return HandInput{*kind,
                       {number("x", 0, farthest), number("y", 0, farthest)},
                       number("button", 0, last_button),
                       number("clicks", 1, most_clicks),
                       {number("dx", -farthest, farthest), number("dy", -farthest, farthest)},
                       *keys,
                       json.value("text", "")};
    }
    return fail(ErrorCode::bad_request, "that kind of input, or that key, cannot be passed on");
  } catch (const Json::exception&) {
    return fail(ErrorCode::bad_request, "the input by hand is malformed");
  }
}

Json encode_prompt(const Prompt& prompt) {
  return {{"kind", name_of(prompt.kind)}, {"message", prompt.message}, {"options", prompt.options}};
}

}  // namespace offstage
