#include <sstream>

#include "messages/settings/file.hpp"
#include "messages/settings/toml.hpp"
#include "messages/text/text.hpp"

namespace offstage::settings {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

template <class Node>
std::string written(const Node& node) {
  std::ostringstream out;
  out << toml::toml_formatter{node, toml::format_flags::allow_unicode_strings};
  return out.str();
}

/// What a person typed, as the TOML value that the field takes.
std::string as_toml(const Field& field, std::string_view typed) {
  const auto text = [](std::string_view words) {
    return written(toml::value<std::string>{std::string{words}});
  };
  typed = trim(typed);
  if (std::holds_alternative<bool*>(field.slot) || std::holds_alternative<Number>(field.slot)) {
    return std::string{typed};
  }
  if (!std::holds_alternative<std::vector<std::string>*>(field.slot)) {
    return typed.starts_with('"') ? std::string{typed} : text(typed);
  }
  if (typed.starts_with('[')) return std::string{typed};
  std::string items;
  for (const std::string_view item : split(typed, ',')) {
    if (!trim(item).empty()) items += (items.empty() ? "" : ", ") + text(trim(item));
  }
  return "[" + items + "]";
}

/// The byte offset of a position, whose column counts characters from 1.
std::size_t offset_of(std::string_view text, toml::source_position position) {
  std::size_t offset = text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
  for (toml::source_index line = 1; line < position.line; ++line) offset = text.find('\n', offset) + 1;
  for (toml::source_index column = 1; column < position.column && offset < text.size(); ++column) {
    ++offset;
    while (offset < text.size() && (text[offset] & 0xC0) == 0x80) ++offset;
  }
  return offset;
}

const toml::node* node_at(const toml::table& root, const Key& key) {
  const toml::node* node = &root;
  for (const std::string& part : key)
    node = node != nullptr && node->is_table() ? node->as_table()->get(part) : nullptr;
  return node;
}

/// The texts that might hold the new setting, best first. Which of them is valid TOML depends on how the
/// person wrote the table: under a header, with dotted keys, or inline.
std::vector<std::string> candidates(std::string text, const toml::table& root, const Key& key,
                                    const std::string& value) {
  if (const toml::node* old = node_at(root, key)) {
    const std::size_t begin = offset_of(text, old->source().begin);
    return {text.replace(begin, offset_of(text, old->source().end) - begin, value)};
  }
  const std::string newline = text.find("\r\n") == std::string::npos ? "\n" : "\r\n";
  if (!text.empty() && !text.ends_with('\n')) text += newline;
  const Key table{key.begin(), key.end() - 1};
  const std::string entry = to_string({key.back()}) + " = " + value;
  std::vector<std::string> texts;
  if (const toml::node* parent = node_at(root, table)) {
    const std::size_t begin = offset_of(text, parent->source().begin);
    const std::size_t this_line = offset_of(text, {parent->source().begin.line, 1});
    const std::size_t next_line = text.find('\n', begin) + 1;
    texts.push_back(std::string{text}.insert(next_line, entry + newline));
    texts.push_back(std::string{text}.insert(begin + 1, " " + entry + ","));
    texts.push_back(std::string{text}.insert(begin + 1, entry));
    for (Key prefix; prefix.size() < table.size();) {
      prefix.insert(prefix.begin(), table[table.size() - prefix.size() - 1]);
      texts.push_back(std::string{text}.insert(this_line, to_string(prefix) + "." + entry + newline));
    }
  }
  texts.push_back(text + (text.empty() ? "" : newline) + "[" + to_string(table) + "]" + newline + entry +
                  newline);
  return texts;
}

}  // namespace

Result<std::string> with_setting(std::string_view text, std::string_view key, std::string_view value) {
  const Key path = split_key(key);
  Settings scratch;
  make_room_for(path, scratch);
  TRY(const Field field, field_at(path, scratch));
  const std::string toml_value = as_toml(field, value);
  const toml::table typed = parse_toml("value = " + toml_value).value_or(toml::table{});
  const toml::table not_a_value;
  ENSURE(assign(field, typed.size() == 1 ? *typed.get("value") : not_a_value));

  TRY(const toml::table root, parse_toml(text));
  for (std::string& edited : candidates(std::string{text}, root, path, toml_value)) {
    const auto result = parse_toml(edited);
    if (result && node_at(*result, path) != nullptr) return std::move(edited);
  }
  return fail(ErrorCode::bad_request,
              "{} cannot be added to the table as it is written. Edit the file by hand", to_string(path));
}

}  // namespace offstage::settings
