#pragma once

#include <string_view>
#include <vector>

#include "messages/model/action.hpp"

namespace offstage {

/// Stands for what a caller may not read. No input may hold it, so that it is never written back.
inline constexpr std::string_view redaction_mark = "⟦redacted⟧";

/// Fails with `bad_request` if an argument holds the mark.
Result<> check_unmarked(std::string_view field, std::string_view text);

/// The forms in which a window or a result may repeat a value: as it is, quoted, in JSON, and in an address.
std::vector<std::string> spellings_of(const std::string& value);

/// Each `{{secret:NAME}}` in a text.
std::vector<SecretUse> find_secrets(std::string_view text);

}  // namespace offstage
