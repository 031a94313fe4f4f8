#include "platform/x11/gesture.hpp"

namespace offstage::x11 {

using Kind = Gesture::Step::Kind;

Gesture Gesture::clicks(Point at, std::uint8_t button, int count) {
  Gesture gesture{{{Kind::move, at}}};
  for (int click = 0; click < count; ++click) {
    gesture.steps.push_back({Kind::press, at, button});
    gesture.steps.push_back({Kind::release, at, button});
  }
  return gesture;
}

Gesture Gesture::hover(Point at) {
  // Toolkits take no notice of a pointer that has arrived without moving.
  return {{{Kind::move, {at.x - 1, at.y}}, {Kind::move, at}}};
}

Gesture Gesture::wheel(Point at, Direction direction, int notches) {
  // The wheel's buttons are 4 to 7, in the order of `Direction`.
  return clicks(at, static_cast<std::uint8_t>(4 + static_cast<int>(direction)), notches);
}

Gesture Gesture::drag(Point from, Point to) {
  // Toolkits start a drag only after some movement, and need more to find where it ends.
  constexpr int stages = 8;
  Gesture gesture{{{Kind::move, from}, {Kind::press, from, left}}};
  for (int stage = 1; stage <= stages; ++stage) {
    gesture.steps.push_back(
        {Kind::move, {from.x + (to.x - from.x) * stage / stages, from.y + (to.y - from.y) * stage / stages}});
  }
  gesture.steps.push_back({Kind::release, to, left});
  return gesture;
}

}  // namespace offstage::x11
