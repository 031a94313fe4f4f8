#pragma once

#include <algorithm>

namespace offstage {

struct Point {
  int x = 0;
  int y = 0;

  bool operator==(const Point&) const = default;
};

struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  bool operator==(const Rect&) const = default;

  bool empty() const { return width <= 0 || height <= 0; }
  Point centre() const { return {x + width / 2, y + height / 2}; }
  bool contains(Point point) const {
    return point.x >= x && point.y >= y && point.x < x + width && point.y < y + height;
  }
  Rect intersection(const Rect& other) const {
    const int left = std::max(x, other.x);
    const int top = std::max(y, other.y);
    return {left, top, std::max(0, std::min(x + width, other.x + other.width) - left),
            std::max(0, std::min(y + height, other.y + other.height) - top)};
  }
};

}  // namespace offstage
