#pragma once

#include <cstdint>
#include <vector>

#include "messages/model/action.hpp"

namespace offstage::x11 {

/// What the pointer does, on the screen. It ends with no button held.
struct Gesture {
  struct Step {
    enum class Kind : std::uint8_t { move, press, release };

    Kind kind = Kind::move;
    Point at;
    std::uint8_t button = 0;
  };

  std::vector<Step> steps;
  std::uint8_t modifiers = 0;

  static constexpr std::uint8_t left = 1;
  static constexpr std::uint8_t right = 3;

  static Gesture hover(Point at);
  static Gesture clicks(Point at, std::uint8_t button, int count);
  static Gesture wheel(Point at, Direction direction, int notches);
  static Gesture drag(Point from, Point to);
};

}  // namespace offstage::x11
