#include "messages/text/text.hpp"

#include <cstdint>

#include <fmt/core.h>
// Only ICU's macros are used here, so that the thin client loads no ICU library.
#include <unicode/utf8.h>

namespace offstage {
namespace {

/// Removes the first character from `text` and returns it.
char32_t take_character(std::string_view& text) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  std::size_t length = 0;
  UChar32 character = 0;
  U8_NEXT_OR_FFFD(bytes, length, text.size(), character);  // NOLINT(bugprone-inc-dec-in-conditions)
  text.remove_prefix(length);
  return static_cast<char32_t>(character);
}

/// Joiners are left alone: emoji and several scripts need them, and they move no text.
bool is_invisible(char32_t c) {
  return c < 0x20 || (c >= 0x7F && c <= 0x9F) || c == 0x61C || c == 0x200B || c == 0x200E || c == 0x200F ||
         (c >= 0x2028 && c <= 0x202E) || (c >= 0x2060 && c <= 0x206F) || c == 0xFEFF ||
         (c >= 0xE0000 && c <= 0xE007F);
}

/// Escapes up to `limit` characters into `out`, and leaves the rest in `text`.
void append_escaped(std::string& out, std::string_view& text, std::size_t limit, bool in_quotes) {
  for (; !text.empty() && limit > 0; --limit) {
    const std::string_view before = text;
    const char32_t character = take_character(text);
    if (character == '\\' || (character == '"' && in_quotes)) {
      out.append({'\\', static_cast<char>(character)});
    } else if (character == '\n') {
      out += "\\n";
    } else if (character == '\t') {
      out += "\\t";
    } else if (is_invisible(character)) {
      out += fmt::format("\\u{{{:x}}}", static_cast<std::uint32_t>(character));
    } else if (character == 0xFFFD) {
      out += "\uFFFD";
    } else {
      out += before.substr(0, before.size() - text.size());
    }
  }
}

}  // namespace

std::string escape(std::string_view text) {
  std::string out;
  append_escaped(out, text, text.size(), false);
  return out;
}

std::string quote(std::string_view text, std::size_t max_characters) {
  std::string out = "\"";
  append_escaped(out, text, max_characters, true);
  out += text.empty() ? "\"" : "\"…";
  return out;
}

std::string_view trim(std::string_view text) {
  for (std::size_t size = 0; size != text.size();) {
    size = text.size();
    for (const std::string_view space : {" ", "\t", "\n", "\r", "\u00A0"}) {
      while (text.starts_with(space)) text.remove_prefix(space.size());
      while (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::u32string code_points(std::string_view text) {
  std::u32string characters;
  while (!text.empty()) characters += take_character(text);
  return characters;
}

std::size_t count_characters(std::string_view text) { return code_points(text).size(); }

}  // namespace offstage
