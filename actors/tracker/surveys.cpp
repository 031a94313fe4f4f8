#include "actors/tracker/surveys.hpp"

#include <algorithm>

#include "messages/text/text.hpp"
#include "messages/tree/describe.hpp"
#include "messages/tree/roles.hpp"

namespace offstage {
namespace {

constexpr std::size_t glance_bytes = 1500;
constexpr std::size_t glance_value_characters = 500;

/// In the window's own pixels.
Result<std::vector<Rect>> boxes_in(const Windows& windows, const msg::Survey& request, const Window& window) {
  const CallContext& context = *request.context;
  const bool needed = request.masking != Masking::none || context.veil.has_entered() ||
                      may_show_listed_site(*context.settings, window);
  if (!needed || !check_sight(*context.settings, window, Sight::tree)) return std::vector<Rect>{};
  TRY(const Tree tree, windows.read(context, window, {}));
  return boxes_to_cover(tree, request.masking);
}

}  // namespace

Result<Covers> survey(const Windows& windows, const msg::Survey& request) {
  if (request.window)
    return boxes_in(windows, request, *request.window).map([](std::vector<Rect> boxes) {
      return Covers{std::move(boxes)};
    });
  TRY(const auto listed, windows.list(*request.context, request.surface));
  Covers covers = covers_for_screen(listed);
  for (const Window& window : listed) {
    TRY(const auto boxes, boxes_in(windows, request, window));
    for (const Rect& box : boxes)
      covers.areas.push_back({box.x + window.bounds.x, box.y + window.bounds.y, box.width, box.height});
  }
  return covers;
}

Result<std::string> glance(const Windows& windows, const CallContext& context) {
  TRY(const auto listed, windows.list(context, SurfaceKind::desktop));
  const auto front = std::ranges::find_if(listed, &Window::frontmost);
  if (front == listed.end()) return "No window is in the foreground.";
  TRY(const Tree tree, windows.read(context, *front, {}));
  std::string text = "The person is in " + describe(tree.window);
  std::string content;
  for (const Element& element : tree.elements) {
    if (element.role == Role::document && !element.url.empty()) text += "\naddress " + quote(element.url);
    const std::string value =
        element.value.empty() ? "" : " =" + quote(element.value, glance_value_characters);
    const bool prose =
        !element.name.empty() && (element.role == Role::heading || element.role == Role::text ||
                                  element.role == Role::paragraph || element.is(State::selected));
    if (element.is(State::focused)) {
      text += fmt::format("\nfocus on {}{}", label(element), value);
    } else if ((prose || !value.empty()) && element.in_view() && content.size() < glance_bytes) {
      content += fmt::format("\n{}{}", label(element), value);
    }
  }
  return text + content;
}

}  // namespace offstage
