#pragma once

#include <toml++/toml.h>

#include "messages/model/error.hpp"
#include "messages/settings/fields.hpp"

// What reading and editing the settings file share.

namespace offstage::settings {

Result<toml::table> parse_toml(std::string_view text);

/// A key as TOML writes it.
std::string to_string(const Key& key);

/// A key as a person types it. The dots of a host after `policy.apps` need no quotes.
Key split_key(std::string_view text);

/// Fails with the names of the settings beside the unknown one.
Result<Field> field_at(const Key& key, Settings& settings);

/// Stores a value in its field, or says what the field takes.
Result<> assign(const Field& field, const toml::node& value);

}  // namespace offstage::settings
