#pragma once

#include <algorithm>

#include "messages/model/tree.hpp"
#include "messages/tree/roles.hpp"

namespace offstage {

/// Nothing but pixels, which may be misread, says what it is.
inline bool is_drawn(const Element& element) {
  return is_drawn(element.role) || element.is(State::from_pixels);
}

/// The part of a desktop window that has to be read from its pixels: all of one with no tree, or a canvas
/// that takes up most of it, as in a remote viewer.
inline std::optional<Rect> drawn_area(const Tree& tree) {
  if (tree.window.surface == SurfaceKind::browser) return std::nullopt;
  const Rect whole{0, 0, tree.window.bounds.width, tree.window.bounds.height};
  if (tree.elements.empty()) return whole;
  const auto canvas = std::ranges::find_if(tree.elements, [&whole](const Element& element) {
    const Rect shown = element.box.intersection(whole);
    return element.role == Role::canvas && element.in_view() &&
           shown.width * shown.height > whole.width * whole.height / 2;
  });
  return canvas == tree.elements.end() ? std::nullopt : std::optional{canvas->box.intersection(whole)};
}

}  // namespace offstage
