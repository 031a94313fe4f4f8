#pragma once

#include <cstdint>

#include "messages/model/geometry.hpp"
#include "messages/model/image.hpp"

// Every image here is `bgrx`, and a rectangle may reach outside it.

namespace offstage {

/// 0xRRGGBB
using Colour = std::uint32_t;

inline Rect bounds_of(const Image& image) { return {0, 0, image.width, image.height}; }

Image crop(const Image& image, Rect area);

void fill(Image& image, Rect area, Colour colour);

void outline(Image& image, Rect area, int thickness, Colour colour);

/// Whether something in `area` changed from `before` to `after` and then, in `later`, kept still. An
/// animation therefore does not count, and nor does a change as thin as a caret.
bool came_to_differ(const Image& before, const Image& after, const Image& later, Rect area);

}  // namespace offstage
