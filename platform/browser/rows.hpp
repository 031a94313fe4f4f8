#pragma once

#include <cmath>

#include "platform/browser/reading.hpp"

// The page script's rows and coordinates.

namespace offstage::browser {

/// The columns of a row, as describe.js packs it.
namespace column {
enum Column : std::uint8_t { key, depth, role, name, value, states, left, top, width, height, url, frame };
}  // namespace column

/// Where a frame's viewport lies in that of a frame around it.
struct Placement {
  double x = 0;
  double y = 0;
  double scale = 1;

  static Placement of(const Json& json) {
    return {number_at(json, "x"), number_at(json, "y"), number_at(json, "scale")};
  }
  Spot outward(Spot spot) const { return {x + spot.x * scale, y + spot.y * scale}; }
  Spot inward(Spot spot) const { return {(spot.x - x) / scale, (spot.y - y) / scale}; }
  Rect outward(const Rect& box) const {
    const auto whole = [](double number) { return static_cast<int>(std::lround(number)); };
    return {whole(x + box.x * scale), whole(y + box.y * scale), whole(box.width * scale),
            whole(box.height * scale)};
  }
};

Element element_of(const Json& row, int serial);

void redact(Element& element, const Redactor& redactor);

}  // namespace offstage::browser
