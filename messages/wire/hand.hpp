#pragma once

#include "messages/model/hand.hpp"
#include "messages/wire/json.hpp"

namespace offstage {

/// Reads `{"kind", "x", "y", "button", "clicks", "dx", "dy", "keys", "text"}`. An error never repeats the
/// input.
Result<HandInput> decode_hand_input(const Json& json);

Json encode_prompt(const Prompt& prompt);

}  // namespace offstage
