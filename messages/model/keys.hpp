#pragma once

#include <string>
#include <string_view>

#include "messages/model/error.hpp"

namespace offstage {

/// A key with its modifiers, or modifiers alone.
struct Keys {
  bool ctrl = false;
  bool alt = false;
  bool shift = false;
  bool meta = false;
  /// One character, with letters in lower case, or the DOM's name of a key: `Enter`, `ArrowUp`, `F5`, and
  /// `Space`. Empty for modifiers alone.
  std::string key;

  bool operator==(const Keys&) const = default;

  bool has_modifier() const { return ctrl || alt || shift || meta; }
};

/// Reads `ctrl+s`, `Control+Shift+Tab`, `Return`, `shift` and the like.
Result<Keys> parse_keys(std::string_view text);

/// The one spelling of these keys, such as `ctrl+shift+s`.
std::string to_string(const Keys& keys);

}  // namespace offstage
