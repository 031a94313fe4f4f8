#pragma once

#include <map>
#include <mutex>
#include <set>

#include "platform/desktop/presence.hpp"
#include "platform/x11/windows.hpp"

namespace offstage::desktop {

/// Keeps the windows that agents cause to open behind the person's, and their menus from holding the person's
/// input. Only `claim` and `take_closed_menu` may be called from other threads.
class Doorkeeper {
 public:
  explicit Doorkeeper(x11::Connection& x) : x_{x} {}

  /// Says that an agent is acting on a process, or has started a POSIX session, so that what that does in the
  /// next few seconds is the agent's doing.
  void claim(int pid);

  /// Whether a menu of the process has been closed since the last call.
  bool take_closed_menu(int pid);

  void start();
  void notice(const xcb_generic_event_t& event, const Presence& person);

  /// A pop-up may grab the pointer just after it shows, and no event tells of that.
  bool has_popups() const { return !popups_.empty(); }
  void check_popups(const Presence& person);

 private:
  std::optional<Clock::time_point> claimed_at(xcb_window_t window);
  void mark_unwanted(xcb_window_t window, const Presence& person);
  Result<> lower_popup(xcb_window_t window, const Presence& person);
  Result<> close_menu(xcb_window_t window, bool by_force);
  Result<> defend_focus(const Presence& person);
  Result<> defend_order(const Presence& person);

  x11::Connection& x_;
  /// Tells a window manager, through its user time of 0, that a window does not want the focus.
  xcb_window_t timeless_window_ = 0;
  /// The window that the person is in.
  xcb_window_t theirs_ = 0;
  /// Windows of an agent's making that the person has not gone to, and when each first showed.
  std::map<xcb_window_t, std::optional<Clock::time_point>> intruders_;
  std::map<xcb_window_t, Clock::time_point> popups_;

  std::mutex mutex_;
  std::map<int, Clock::time_point> claims_;
  std::set<int> closed_menus_;
};

}  // namespace offstage::desktop
