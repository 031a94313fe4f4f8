#pragma once

#include <functional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "messages/settings/settings.hpp"

namespace offstage::settings {

/// A setting's place in the file, such as {"policy", "preset"}.
using Key = std::vector<std::string>;

struct Number {
  int least;
  int most;
  std::function<int()> get;
  std::function<void(int)> set;
};

struct Choice {
  std::span<const std::string_view> names;
  std::function<std::size_t()> get;
  std::function<void(std::size_t)> set;
};

struct Field {
  Key key;
  /// Points into the settings that the field was made from.
  std::variant<bool*, std::string*, std::vector<std::string>*, Number, Choice> slot;
  /// For the reference.
  std::string_view help;
};

/// The one list of settings, which reading, checking, `config` and the reference all use.
std::vector<Field> fields_of(Settings& settings);

/// Adds the agent, secret or per-application rule that `key` belongs to, so that `fields_of` lists it.
void make_room_for(const Key& key, Settings& settings);

}  // namespace offstage::settings
