#pragma once

#include "messages/model/deadline.hpp"

namespace offstage::desktop {

/// When the person last did what.
struct Presence {
  /// Nothing is known from before this.
  Clock::time_point watched_since = Clock::now();
  Clock::time_point used_mouse;
  Clock::time_point used_keyboard;
  /// They pressed a button, Alt or Super, which is how one goes to another window.
  Clock::time_point chose;
};

/// Whether less than `length` has passed since `then`.
inline bool within(Clock::time_point then, Clock::duration length) { return Clock::now() - then < length; }

}  // namespace offstage::desktop
