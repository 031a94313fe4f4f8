#pragma once

#include <map>

#include "platform/x11/windows.hpp"

namespace offstage::x11 {

/// Follows what windows draw, and which come and go. It takes over the connection's events.
class Watch {
 public:
  explicit Watch(Connection& x);
  Watch(const Watch&) = delete;

  /// Has the server keep the window's pixels while it is covered, and waits until it has painted them.
  /// Without this a covered window draws nothing, and Chromium calls its page hidden. Gives its frame.
  Result<xcb_window_t> follow(const Client& client, const Deadline& deadline);

  /// Forgets what has been seen so far.
  Result<> reset(xcb_window_t window, const Deadline& deadline);

  /// Whether the window draws, or a window comes or goes, between the last `reset` and the deadline.
  Result<bool> await_change(xcb_window_t window, const Deadline& deadline);

  /// Waits until nothing has been seen for `quiet`, or else for the deadline.
  Result<> await_quiet(xcb_window_t window, Duration quiet, const Deadline& deadline);

  /// Whether the application works through all the events that it has been sent before the deadline. For one
  /// that cannot be asked, the answer is yes.
  Result<bool> ping(const Client& client, const Deadline& deadline);

 private:
  struct Followed {
    xcb_window_t frame = 0;
    std::uint32_t damage = 0;
    bool drew = false;
  };

  void notice(const xcb_generic_event_t& event);
  void rearm(xcb_window_t window);
  bool changed(xcb_window_t window) const;

  Connection& x_;
  std::map<xcb_window_t, Followed> followed_;
  bool windows_changed_ = false;
  xcb_window_t pinged_ = 0;
  std::uint32_t ping_serial_;
};

}  // namespace offstage::x11
