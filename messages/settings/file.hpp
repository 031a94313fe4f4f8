#pragma once

#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "messages/model/error.hpp"
#include "messages/settings/settings.hpp"

// The text of `config.toml`. A `key` here is dotted, as in `policy.preset`.

namespace offstage::settings {

/// Fails for an unknown key or a bad value, naming the line.
Result<Settings> parse(std::string_view text);

/// `text` with one setting changed, and its comments and other lines as they were. `value` is as a person
/// types it: a text needs no quotes, and a list may be separated by commas.
Result<std::string> with_setting(std::string_view text, std::string_view key, std::string_view value);

/// The value of a setting or, as an object, of a whole table. An empty key gives everything.
Result<nlohmann::ordered_json> value_of(Settings settings, std::string_view key);

}  // namespace offstage::settings
