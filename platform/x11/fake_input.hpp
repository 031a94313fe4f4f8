#pragma once

#include "platform/x11/connection.hpp"
#include "platform/x11/gesture.hpp"

// Input through XTEST, which goes wherever the display's own would. Nothing here waits or flushes, so that a
// caller can make one write of a whole batch.

namespace offstage::x11 {

/// The display's first pointer and keyboard, and the devices through which XTEST feeds them. The server makes
/// these four at its start, in this order.
inline constexpr std::uint16_t core_pointer = 2;
inline constexpr std::uint16_t core_keyboard = 3;
inline constexpr std::uint16_t xtest_pointer = 4;
inline constexpr std::uint16_t xtest_keyboard = 5;

/// The keyboard's locks, such as Caps Lock, and its layout.
struct Locks {
  std::uint8_t modifiers = 0;
  std::uint8_t group = 0;

  bool operator==(const Locks&) const = default;
};

Result<Locks> current_locks(Connection& x, const Deadline& deadline);
void set_locks(Connection& x, Locks locks);

void fake_step(Connection& x, const Gesture::Step& step);
/// A button of any pointing device, where the pointer is.
void fake_button(Connection& x, std::uint8_t device, std::uint8_t button, bool down);
void fake_key(Connection& x, xcb_keycode_t key, bool down);

}  // namespace offstage::x11
