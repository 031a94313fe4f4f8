#pragma once

#include <map>
#include <mutex>
#include <thread>

#include "platform/x11/windows.hpp"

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

/// A thread that watches the person's display. It notes their input, and keeps the windows that agents cause
/// to open behind theirs.
class Lookout {
 public:
  explicit Lookout(std::unique_ptr<x11::Connection> x);

  Presence presence();

  /// Says that an agent is acting on a process, or has started a POSIX session, so that what that does in the
  /// next few seconds is the agent's doing.
  void claim(int pid);

 private:
  void notice(const xcb_generic_event_t& event);
  void note_input(const xcb_generic_event_t& event);
  std::optional<Clock::time_point> claimed_at(xcb_window_t window, const Deadline& deadline);
  void mark_unwanted(xcb_window_t window, const Deadline& deadline);
  Result<> defend_focus(const Deadline& deadline);
  Result<> defend_order(const Deadline& deadline);

  std::unique_ptr<x11::Connection> x_;
  /// Tells a window manager, through its user time of 0, that a window does not want the focus.
  xcb_window_t timeless_window_;
  bool in_batch_ = false;
  /// The window that the person is in.
  xcb_window_t theirs_ = 0;
  /// Windows of the agent's making that the person has not gone to, and when each was last seen to change.
  std::map<xcb_window_t, Clock::time_point> intruders_;

  std::mutex mutex_;
  Presence presence_;
  std::map<int, Clock::time_point> claims_;
  std::jthread thread_;
};

}  // namespace offstage::desktop
