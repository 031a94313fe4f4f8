#include "messages/model/keys.hpp"

#include <map>
#include <vector>

#include <fmt/format.h>

#include "messages/text/fold.hpp"
#include "messages/text/text.hpp"

namespace offstage {
namespace {

bool* modifier_named(Keys& keys, std::string_view name) {
  if (name == "ctrl" || name == "control" || name == "primary") return &keys.ctrl;
  if (name == "alt" || name == "option") return &keys.alt;
  if (name == "shift") return &keys.shift;
  if (name == "meta" || name == "super" || name == "cmd" || name == "win") return &keys.meta;
  return nullptr;
}

std::optional<std::string> key_named(std::string name) {
  // clang-format off
  static const std::map<std::string_view, std::string_view> names{
      {"enter", "Enter"}, {"return", "Enter"}, {"tab", "Tab"}, {"escape", "Escape"}, {"esc", "Escape"},
      {"space", "Space"}, {"backspace", "Backspace"}, {"delete", "Delete"}, {"del", "Delete"},
      {"insert", "Insert"}, {"ins", "Insert"}, {"home", "Home"}, {"end", "End"}, {"pageup", "PageUp"},
      {"pgup", "PageUp"}, {"pagedown", "PageDown"}, {"pgdown", "PageDown"}, {"pgdn", "PageDown"},
      {"up", "ArrowUp"}, {"arrowup", "ArrowUp"}, {"down", "ArrowDown"}, {"arrowdown", "ArrowDown"},
      {"left", "ArrowLeft"}, {"arrowleft", "ArrowLeft"}, {"right", "ArrowRight"}, {"arrowright", "ArrowRight"},
      {"menu", "ContextMenu"}, {"contextmenu", "ContextMenu"}, {"plus", "+"}, {"minus", "-"}, {"equal", "="},
      {"comma", ","}, {"period", "."}, {"slash", "/"}};
  // clang-format on
  std::erase(name, '_');
  if (const auto found = names.find(name); found != names.end()) return std::string{found->second};
  if (name.starts_with('f')) {
    const auto number = parse_number<int>(std::string_view{name}.substr(1));
    if (number && *number >= 1 && *number <= 12) return fmt::format("F{}", *number);
  }
  return std::nullopt;
}

}  // namespace

Result<Keys> parse_keys(std::string_view text) {
  Keys keys;
  for (std::string_view rest = trim(text); !rest.empty();) {
    // The search starts at 1 because the key may itself be a plus.
    const auto plus = rest.find('+', 1);
    const std::string_view part = trim(rest.substr(0, plus));
    rest = plus == std::string_view::npos ? "" : trim(rest.substr(plus + 1));
    const std::string name = lower_case(part);
    if (bool* modifier = modifier_named(keys, name)) {
      *modifier = true;
      continue;
    }
    const auto key = count_characters(part) == 1 ? name : key_named(name);
    if (!key || !keys.key.empty()) {
      return fail(ErrorCode::bad_request,
                  "{} is not one key with modifiers, such as ctrl+s, Enter or shift+F3", quote(text));
    }
    keys.key = *key;
  }
  return keys;
}

std::string to_string(const Keys& keys) {
  std::vector<std::string_view> parts;
  if (keys.ctrl) parts.emplace_back("ctrl");
  if (keys.alt) parts.emplace_back("alt");
  if (keys.shift) parts.emplace_back("shift");
  if (keys.meta) parts.emplace_back("meta");
  if (!keys.key.empty()) parts.emplace_back(keys.key);
  return fmt::format("{}", fmt::join(parts, "+"));
}

}  // namespace offstage
