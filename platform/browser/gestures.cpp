#include "platform/browser/gestures.hpp"

#include <cctype>

#include "messages/text/text.hpp"

namespace offstage::browser {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t keys_a_batch = 32;
constexpr int drag_steps = 5;
/// Further than any page or browser wants the pointer to go before it starts a drag.
constexpr double drag_threshold = 12;

/// A key of the US layout, whose codes pages expect.
struct Key {
  std::string key;
  std::string code;
  int virtual_code = 0;
  std::string text;
  bool shifted = false;
};

int modifier_bits(const Keys& keys) {
  return (keys.alt ? 1 : 0) | (keys.ctrl ? 2 : 0) | (keys.meta ? 4 : 0) | (keys.shift ? 8 : 0);
}

Key key_named(const std::string& name, bool shift) {
  // clang-format off
  static const std::map<std::string_view, int> named{
      {"Backspace", 8}, {"Tab", 9}, {"Escape", 27}, {"PageUp", 33}, {"PageDown", 34}, {"End", 35}, {"Home", 36},
      {"ArrowLeft", 37}, {"ArrowUp", 38}, {"ArrowRight", 39}, {"ArrowDown", 40}, {"Insert", 45}, {"Delete", 46},
      {"ContextMenu", 93}};
  struct Sign { std::string_view characters; const char* code; int virtual_code; };
  static constexpr auto signs = std::to_array<Sign>({
      {";:", "Semicolon", 186}, {"=+", "Equal", 187}, {",<", "Comma", 188}, {"-_", "Minus", 189},
      {".>", "Period", 190}, {"/?", "Slash", 191}, {"`~", "Backquote", 192}, {"[{", "BracketLeft", 219},
      {"\\|", "Backslash", 220}, {"]}", "BracketRight", 221}, {"'\"", "Quote", 222}, {"0)", "Digit0", 48},
      {"1!", "Digit1", 49}, {"2@", "Digit2", 50}, {"3#", "Digit3", 51}, {"4$", "Digit4", 52}, {"5%", "Digit5", 53},
      {"6^", "Digit6", 54}, {"7&", "Digit7", 55}, {"8*", "Digit8", 56}, {"9(", "Digit9", 57}});
  // clang-format on
  constexpr int before_f1 = 111;
  if (name == "Enter" || name == "\n") return {"Enter", "Enter", '\r', "\r"};
  if (name == "Space" || name == " ") return {" ", "Space", ' ', " "};
  if (name == "\t") return key_named("Tab", shift);
  if (const auto found = named.find(name); found != named.end()) return {name, name, found->second};
  if (const auto number = name.starts_with('F') ? parse_number<int>(name.substr(1)) : std::nullopt)
    return {name, name, before_f1 + *number};
  if (name.size() == 1 && std::isalpha(static_cast<unsigned char>(name[0])) != 0) {
    const auto capital = static_cast<char>(std::toupper(name[0]));
    const std::string letter = shift ? std::string{capital} : name;
    return {letter, fmt::format("Key{}", capital), capital, letter, letter[0] == capital};
  }
  for (const auto& [characters, code, virtual_code] : signs) {
    if (name.size() != 1 || characters.find(name) == std::string_view::npos) continue;
    const std::string sign = shift ? std::string{characters[1]} : name;
    return {sign, code, virtual_code, sign, sign[0] == characters[1]};
  }
  return {name, "", 0, name};
}

Command mouse(std::string_view type, Spot spot, const Keys& held, std::string_view button = "none",
              int count = 0) {
  const int buttons = type == "mouseReleased" || button == "none" ? 0 : button == "left" ? 1 : 2;
  return {"Input.dispatchMouseEvent",
          {{"type", type},
           {"x", spot.x},
           {"y", spot.y},
           {"modifiers", modifier_bits(held)},
           {"button", button},
           {"buttons", buttons},
           {"clickCount", count}}};
}

Result<> carry(const Page& page, Spot& at, const Aim& to, const Keys& held) {
  const auto move = [&](Spot next) {
    return page.send_input({mouse("mouseMoved", at = next, held, "left")});
  };
  const Spot from = at;
  TRY(const Examination planned, examine_aim(page, to, Reach::pointer));
  const Spot towards = planned.spot.value_or(Spot{from.x, from.y + drag_threshold});
  const double share =
      std::min(1.0, drag_threshold / std::max(1.0, std::hypot(towards.x - from.x, towards.y - from.y)));
  ENSURE(move({from.x + (towards.x - from.x) * share, from.y + (towards.y - from.y) * share}));
  // A drop that is out of view is scrolled to only now, with the thing in hand.
  TRY(const Spot end, planned.spot ? Result<Spot>{*planned.spot} : spot_of(page, to));
  for (int left = drag_steps; left > 0; --left) {
    ENSURE(move({at.x + (end.x - at.x) / left, at.y + (end.y - at.y) / left}));
  }
  ENSURE(move(end));
  TRY(const Json data, page.with([](Tab& tab) { return std::exchange(tab.dragged, {}); }));
  if (data.is_null()) return {};
  for (const char* type : {"dragEnter", "dragOver", "drop"}) {
    ENSURE(page.send_input({{"Input.dispatchDragEvent",
                             {{"type", type},
                              {"x", end.x},
                              {"y", end.y},
                              {"data", data},
                              {"modifiers", modifier_bits(held)}}}}));
  }
  return {};
}

}  // namespace

std::vector<Command> key_press(const Keys& keys) {
  const Key key = key_named(keys.key, keys.shift);
  Keys held = keys;
  held.shift |= key.shifted;
  Json up{{"type", "keyUp"},
          {"key", key.key},
          {"code", key.code},
          {"windowsVirtualKeyCode", key.virtual_code},
          {"modifiers", modifier_bits(held)}};
  Json down = up;
  const bool writes = !key.text.empty() && !keys.ctrl && !keys.alt && !keys.meta;
  down["type"] = writes ? "keyDown" : "rawKeyDown";
  if (writes) down["text"] = key.text;
  return {{"Input.dispatchKeyEvent", std::move(down)}, {"Input.dispatchKeyEvent", std::move(up)}};
}

Result<> type_text(const Page& page, std::string_view text) {
  const auto continues = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; };
  std::vector<Command> batch;
  while (!text.empty()) {
    const std::string character{text.begin(), std::find_if_not(text.begin() + 1, text.end(), continues)};
    text.remove_prefix(character.size());
    if (character != "\r") std::ranges::move(key_press({.key = character}), std::back_inserter(batch));
    if (batch.size() < 2 * keys_a_batch && !text.empty()) continue;
    ENSURE(page.send_input(std::exchange(batch, {})));
    if (page.with([](Tab& tab) { return tab.dialog.has_value(); }).value_or(true)) break;
  }
  return {};
}

std::vector<Command> pointer_gesture(Verb verb, Spot spot, const Keys& held) {
  // Sent together, the move does not wait for the next frame.
  std::vector<Command> events{mouse("mouseMoved", spot, held)};
  const int presses = verb == Verb::hover ? 0 : verb == Verb::double_click ? 2 : 1;
  const std::string_view button = verb == Verb::right_click ? "right" : "left";
  for (int count = 1; count <= presses; ++count) {
    events.push_back(mouse("mousePressed", spot, held, button, count));
    events.push_back(mouse("mouseReleased", spot, held, button, count));
  }
  return events;
}

Command wheel_turn(Spot spot, bool sideways, double distance) {
  Command turn = mouse("mouseWheel", spot, {});
  turn.params.update({{"deltaX", sideways ? distance : 0}, {"deltaY", sideways ? 0 : distance}});
  return turn;
}

Result<Spot> spot_of(const Page& page, const Aim& aim) {
  TRY(Examination found, examine_aim(page, aim, Reach::pointer));
  if (found.subject.needs_reveal) {
    ENSURE(reveal_element(page, aim.element.value()));
    TRY(found, examine_aim(page, aim, Reach::pointer));
  }
  if (found.spot) return *found.spot;
  return fail(ErrorCode::not_actionable, "the element cannot be scrolled into view");
}

Result<> drag(const Page& page, Spot from, const Aim& to, const Keys& held) {
  ENSURE(examine_aim(page, to, Reach::pointer));
  TRY(const std::string channel, page.with([](Tab& tab) {
    tab.dragged = {};
    return tab.channel;
  }));
  auto carried =
      page.send_input({mouse("mouseMoved", from, held), mouse("mousePressed", from, held, "left", 1)});
  if (carried) carried = carry(page, from, to, held);
  Command release = mouse("mouseReleased", from, held, "left", 1);
  if (carried) return page.send_input({release});
  release.channel = channel;
  page.tabs().connection->send(release);
  return fail(carried.error().code, "the drag was begun and let go: {}", carried.error().message);
}

}  // namespace offstage::browser
