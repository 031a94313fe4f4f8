#pragma once

#include "messages/wire/json.hpp"

// The protocol differs between versions of the browser, so a member that is missing reads as nothing.

namespace offstage::browser {

// NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): like any member, it lives as long as its document
inline const Json& member(const Json& json) { return json; }

template <class... Names>
const Json& member(const Json& json, const char* name, Names... rest) {
  static const Json nothing;
  const auto found = json.find(name);
  return found == json.end() ? nothing : member(*found, rest...);
}

template <class... Names>
std::string text_at(const Json& json, Names... names) {
  const Json& found = member(json, names...);
  return found.is_string() ? found.get<std::string>() : std::string{};
}

template <class... Names>
double number_at(const Json& json, Names... names) {
  const Json& found = member(json, names...);
  return found.is_number() ? found.get<double>() : 0;
}

template <class... Names>
bool flag_at(const Json& json, Names... names) {
  const Json& found = member(json, names...);
  return found.is_boolean() && found.get<bool>();
}

/// Null if the text is no JSON. Half a surrogate pair, which a page's strings may hold, becomes U+FFFD.
Json parse_from_browser(std::string text);

}  // namespace offstage::browser
