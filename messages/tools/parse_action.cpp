#include "messages/tools/parse_action.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "messages/policy/secret_text.hpp"
#include "messages/text/fold.hpp"
#include "messages/text/text.hpp"
#include "messages/tools/validate.hpp"

namespace offstage::tool {
namespace {

constexpr int largest_pixel = 32767;
constexpr int smallest_side = 50;
constexpr int largest_side = 8192;
constexpr std::size_t longest_text = std::size_t{16} << 20;

enum class Need : std::uint8_t { never, maybe, always };

/// Which arguments a verb takes.
struct Shape {
  Need target = Need::never;
  Need text = Need::never;
  Need keys = Need::never;
  Need to = Need::never;
  Need files = Need::never;
};

Shape shape_of(Verb verb) {
  using enum Need;
  switch (verb) {
    case Verb::click:
    case Verb::double_click:
    case Verb::right_click:
    case Verb::hover: return {.target = always, .keys = maybe};
    case Verb::fill:
    case Verb::select: return {.target = always, .text = always};
    case Verb::type: return {.target = maybe, .text = always};
    case Verb::shortcut: return {.target = maybe, .keys = always};
    case Verb::drag: return {.target = always, .keys = maybe, .to = always};
    case Verb::upload: return {.target = always, .files = always};
    case Verb::navigate:
    case Verb::resize: return {.text = always};
    case Verb::scroll: return {.target = maybe};
    default: return {};
  }
}

Result<> check(Verb verb, std::string_view field, Need need, bool given) {
  if (need == Need::always && !given) {
    return fail(ErrorCode::bad_request, "{}: is missing, and {} needs it", field, name_of(verb));
  }
  if (need == Need::never && given)
    return fail(ErrorCode::bad_request, "{}: {} takes none. Leave it out{}", field, name_of(verb),
                field == "keys" && (verb == Verb::fill || verb == Verb::type)
                    ? ", and give what is to be entered as text"
                    : "");
  return {};
}

Result<std::optional<Point>> parse_point(const Json& arguments) {
  if (!arguments.contains("x") && !arguments.contains("y")) return std::nullopt;
  for (const char* field : {"x", "y"}) {
    const double number = arguments.value(field, -1.0);
    if (number >= 0 && number <= largest_pixel) continue;
    return fail(ErrorCode::bad_request, "{}: a position needs x and y, in the pixels of the screenshot",
                field);
  }
  return Point{static_cast<int>(arguments.value("x", 0.0)), static_cast<int>(arguments.value("y", 0.0))};
}

Result<Target> parse_target(const Json& arguments) {
  Target target{.within = std::string{trim(arguments.value("within", ""))}};
  TRY(target.ref, parse_ref(arguments));
  TRY(target.point, parse_point(arguments));
  if (arguments.contains("nth")) target.nth = arguments.value("nth", 1);
  if (const std::string name = arguments.value("name", ""); !trim(name).empty()) target.name = name;
  if (const std::string role = arguments.value("role", ""); !role.empty()) {
    target.role = parse_enum<Role>(lower_case(trim(role)));
    if (!target.role) {
      return fail(ErrorCode::bad_request,
                  "role: {} is not a role. Use the first word of an element's line, such as button, textbox, "
                  "checkbox, link, menuitem or cell",
                  quote(role));
    }
  }
  if (target.point && (target.ref || target.by_name())) {
    return fail(ErrorCode::bad_request, "x: give either a position or an element, not both");
  }
  if (!target.within.empty() && !target.by_name() && !target.ref) {
    return fail(ErrorCode::bad_request, "within: only narrows a name or a role. Give one");
  }
  return target;
}

Result<Target> parse_drop(const Json& to) {
  // A drop takes the same fields as any target, which `perform`'s schema already describes.
  Json checked = to;
  checked["action"] = "drag";
  auto target = validate(*find_spec("perform").value(), checked).and_then([&] { return parse_target(to); });
  if (!target) return fail(ErrorCode::bad_request, "to: {}", target.error().message);
  return target;
}

Result<Rect> parse_size(std::string_view text) {
  const auto sides = split(text, 'x');
  const auto side = [&](std::size_t index) { return parse_number<int>(trim(sides.at(index))).value_or(0); };
  if (sides.size() != 2 || std::min(side(0), side(1)) < smallest_side ||
      std::max(side(0), side(1)) > largest_side) {
    return fail(ErrorCode::bad_request, "text: {} is not a size such as 390x844, with sides from {} to {}",
                quote(text), smallest_side, largest_side);
  }
  return Rect{0, 0, side(0), side(1)};
}

/// Checks and reads the arguments whose meaning depends on the verb.
Result<> interpret(Action& action) {
  const bool is_shortcut = action.verb == Verb::shortcut;
  if (action.keys.key.empty() == is_shortcut) {
    return fail(
        ErrorCode::bad_request, "keys: {} takes {}", name_of(action.verb),
        is_shortcut ? "a key, such as ctrl+s or Enter" : "modifiers only, such as ctrl or ctrl+shift");
  }
  if (action.text.size() > longest_text || action.text.find('\0') != std::string::npos) {
    return fail(ErrorCode::bad_request, "text: must be at most {} bytes, with no NUL", longest_text);
  }
  ENSURE(check_unmarked("text", action.text));
  if (action.verb == Verb::fill || action.verb == Verb::type) action.secrets = find_secrets(action.text);
  if (action.verb == Verb::resize) {
    TRY(action.size, parse_size(action.text));
  }
  if (action.verb == Verb::navigate && action.text != "back" && action.text != "forward" &&
      action.text != "reload") {
    TRY(action.text, parse_address("text", action.text));
  }
  return {};
}

}  // namespace

Result<Perform> parse_action(const Json& arguments) {
  Perform call{.action = {.verb = parse_enum<Verb>(arguments.value("action", "scroll")).value(),
                          .text = arguments.value("text", ""),
                          .files = arguments.value("files", std::vector<std::string>{}),
                          .direction = parse_enum<Direction>(arguments.value("direction", "down")).value(),
                          .pages = arguments.value("pages", 1.0)}};
  Action& action = call.action;
  TRY(call.at, parse_target(arguments));
  TRY(call.to, parse_drop(arguments.value("to", Json::object())));
  const auto keys = parse_keys(arguments.value("keys", ""));
  if (!keys) return fail(ErrorCode::bad_request, "keys: {}", keys.error().message);
  action.keys = *keys;

  const Shape shape = shape_of(action.verb);
  // An empty text is a value only for `fill`, which it clears.
  const bool has_text = action.verb == Verb::fill ? arguments.contains("text") : !action.text.empty();
  ENSURE(check(action.verb, "the target (ref, name, role, or x and y)", shape.target, call.at.given()));
  ENSURE(check(action.verb, "keys", shape.keys, action.keys != Keys{}));
  ENSURE(check(action.verb, "text", shape.text, has_text));
  ENSURE(check(action.verb, "to", shape.to, call.to.given()));
  ENSURE(check(action.verb, "files", shape.files, !action.files.empty()));
  ENSURE(interpret(action));
  return call;
}

Result<std::optional<Ref>> parse_ref(const Json& arguments) {
  const std::string text{trim(arguments.value("ref", ""))};
  if (text.empty()) return std::nullopt;
  const auto number = parse_number<std::uint64_t>(std::string_view{text}.substr(1));
  if (!text.starts_with('e') || !number) {
    return fail(ErrorCode::bad_request, "ref: {} is not a ref such as e12. To target by words, use name",
                quote(text));
  }
  return Ref{*number};
}

Result<std::string> parse_address(std::string_view field, std::string_view text) {
  text = trim(text);
  ENSURE(check_unmarked(field, text));
  const auto colon = text.find("://");
  const std::string scheme = lower_case(text.substr(0, colon));
  const bool has_control = std::ranges::any_of(text, [](unsigned char byte) { return byte < ' '; });
  if ((scheme != "http" && scheme != "https") || text.size() <= scheme.size() + 3 || has_control) {
    return fail(ErrorCode::bad_request,
                "{}: {} is not an address that starts with http:// or https://. Leave it out, or give a "
                "whole address",
                field, quote(text));
  }
  return std::string{text};
}

}  // namespace offstage::tool
