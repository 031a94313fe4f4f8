#include "messages/tree/drawn.hpp"

#include <algorithm>

namespace offstage {

std::optional<Rect> drawn_area(const Tree& tree) {
  if (tree.window.surface == SurfaceKind::browser) return std::nullopt;
  const Rect whole{0, 0, tree.window.bounds.width, tree.window.bounds.height};
  if (tree.elements.empty()) return whole;

  // GTK 4.18 names no item of an open menu.
  const Element* menu = nullptr;
  for (const Element& element : tree.elements) {
    if (menu != nullptr && element.depth <= menu->depth) menu = nullptr;
    if (element.role == Role::menu && element.in_view()) menu = &element;
    if (menu != nullptr && is_menu_item(element.role) && element.name.empty() && element.in_view() &&
        !menu->box.intersection(whole).empty())
      return menu->box.intersection(whole);
  }

  const auto canvas = std::ranges::find_if(tree.elements, [&whole](const Element& element) {
    const Rect shown = element.box.intersection(whole);
    return element.role == Role::canvas && element.in_view() &&
           shown.width * shown.height > whole.width * whole.height / 2;
  });
  return canvas == tree.elements.end() ? std::nullopt : std::optional{canvas->box.intersection(whole)};
}

}  // namespace offstage
