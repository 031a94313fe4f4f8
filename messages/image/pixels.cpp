#include "messages/image/pixels.hpp"

#include <cstring>
#include <limits>

namespace offstage {
namespace {

constexpr std::size_t pixel_bytes = 4;
constexpr Colour colour_bits = 0xFFFFFF;
constexpr int caret_width = 3;
/// Movement anywhere in a square of this side marks the whole square as animated.
constexpr int tile_side = 32;

std::size_t offset(const Image& image, int x, int y) {
  return (static_cast<std::size_t>(y) * image.width + x) * pixel_bytes;
}

Colour colour_at(const Image& image, int x, int y) {
  Colour colour = 0;
  std::memcpy(&colour, &image.bytes[offset(image, x, y)], pixel_bytes);
  return colour & colour_bits;
}

/// The columns in which two images differ.
struct Span {
  int left = std::numeric_limits<int>::max();
  int right = -1;
};

Span widened(Span span, const Image& one, const Image& other, Rect area) {
  for (int y = area.y; y < area.y + area.height; ++y) {
    for (int x = area.x; x < area.x + area.width; ++x) {
      if (colour_at(one, x, y) != colour_at(other, x, y))
        span = {std::min(span.left, x), std::max(span.right, x)};
    }
  }
  return span;
}

bool wider_than_caret(Span span) { return span.right >= 0 && span.right - span.left >= caret_width; }

}  // namespace

Image crop(const Image& image, Rect area) {
  area = area.intersection(bounds_of(image));
  Image part{ImageFormat::bgrx, area.width, area.height};
  for (int y = area.y; y < area.y + area.height && !area.empty(); ++y) {
    part.bytes.append(image.bytes, offset(image, area.x, y), area.width * pixel_bytes);
  }
  return part;
}

void fill(Image& image, Rect area, Colour colour) {
  area = area.intersection(bounds_of(image));
  for (int y = area.y; y < area.y + area.height; ++y) {
    for (int x = area.x; x < area.x + area.width; ++x) {
      std::memcpy(&image.bytes[offset(image, x, y)], &colour, pixel_bytes);
    }
  }
}

void outline(Image& image, Rect area, int thickness, Colour colour) {
  fill(image, {area.x, area.y, area.width, thickness}, colour);
  fill(image, {area.x, area.y + area.height - thickness, area.width, thickness}, colour);
  fill(image, {area.x, area.y, thickness, area.height}, colour);
  fill(image, {area.x + area.width - thickness, area.y, thickness, area.height}, colour);
}

bool came_to_differ(const Image& before, const Image& after, const Image& later, Rect area) {
  area = area.intersection(bounds_of(before)).intersection(bounds_of(after)).intersection(bounds_of(later));
  Span changed;
  for (int y = area.y; y < area.y + area.height; y += tile_side) {
    for (int x = area.x; x < area.x + area.width; x += tile_side) {
      const Rect tile = area.intersection({x, y, tile_side, tile_side});
      if (!wider_than_caret(widened({}, after, later, tile))) changed = widened(changed, before, after, tile);
    }
  }
  return wider_than_caret(changed);
}

}  // namespace offstage
