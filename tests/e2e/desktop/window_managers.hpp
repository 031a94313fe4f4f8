#pragma once

#include "tests/support/display.hpp"

namespace offstage::test {

/// A desktop under openbox, xfwm4, i3, mutter or kwin, in which the focus follows clicks or the mouse.
Display::Options desktop_under(std::string_view window_manager, bool follows_mouse);

}  // namespace offstage::test
