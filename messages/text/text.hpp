#pragma once

#include <charconv>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace offstage {

/// Makes any bytes safe to show in a result or a terminal. Backslashes, control characters, direction marks
/// and other invisible characters become escapes, and invalid UTF-8 becomes U+FFFD.
std::string escape(std::string_view text);

/// `text` escaped and in double quotes. If it is longer than `max_characters`, an ellipsis after the closing
/// quote stands for the rest.
std::string quote(std::string_view text, std::size_t max_characters = 200);

/// `text` without the white space around it, no-break spaces included.
std::string_view trim(std::string_view text);

std::vector<std::string_view> split(std::string_view text, char separator);

/// The code points of `text`, with U+FFFD for invalid UTF-8.
std::u32string code_points(std::string_view text);

std::size_t count_characters(std::string_view text);

/// The number that is the whole of `text`.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc{} || end != text.end()) return std::nullopt;
  return number;
}

}  // namespace offstage
