#pragma once

#include "messages/model/tree.hpp"
#include "messages/tree/roles.hpp"

namespace offstage {

/// Nothing but pixels, which may be misread, says what it is.
inline bool is_drawn(const Element& element) {
  return is_drawn(element.role) || element.is(State::from_pixels);
}

/// The part of a desktop window that has to be read from its pixels: all of one with no tree, a menu whose
/// items have no names, or a canvas that takes up most of it, as in a remote viewer.
std::optional<Rect> drawn_area(const Tree& tree);

}  // namespace offstage
