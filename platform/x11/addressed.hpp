#pragma once

#include "platform/x11/gesture.hpp"
#include "platform/x11/keymap.hpp"
#include "platform/x11/windows.hpp"

// Events sent to one window. They touch neither the display's pointer nor its keyboard, and carry their own
// modifiers, so nothing that the person does mixes with them.

namespace offstage::x11 {

/// Tells a window that it has the focus, or no longer has. Without it toolkits drop keys.
void address_focus(Connection& x, xcb_window_t window, bool focused);

void address_strokes(Connection& x, const Client& client, std::span<const Stroke> strokes);

Result<> address_gesture(Connection& x, const Client& client, const Gesture& gesture,
                         const Deadline& deadline);

/// The innermost window below `window` at a point on the screen, and the point in its own coordinates.
Result<std::pair<xcb_window_t, Point>> innermost_at(Connection& x, xcb_window_t window, Point point,
                                                    const Deadline& deadline);

}  // namespace offstage::x11
