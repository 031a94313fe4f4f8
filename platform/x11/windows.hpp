#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "messages/model/geometry.hpp"
#include "platform/x11/connection.hpp"

namespace offstage::x11 {

/// An application's window that the window manager manages.
struct Client {
  xcb_window_t id = 0;
  int pid = 0;
  std::string title;
  /// On the screen, without the window manager's frame.
  Rect bounds;
  /// Where its content starts, inside the shadow that it draws itself.
  std::optional<Point> inset;
  xcb_window_t owner = 0;
  bool modal = false;
  /// Neither minimised nor on another workspace.
  bool viewable = false;
  bool answers_ping = false;
  /// A panel, the desktop's background or a splash screen.
  bool furniture = false;
};

/// A mapped child of the root: a window manager's frame, a menu or a tooltip.
struct TopLevel {
  xcb_window_t id = 0;
  /// With its border.
  Rect bounds;
  int border = 0;
  bool unmanaged = false;
};

/// Oldest first.
Result<std::vector<xcb_window_t>> client_ids(Connection& x, const Deadline& deadline);

/// Those of the windows that still exist.
Result<std::vector<Client>> describe(Connection& x, std::span<const xcb_window_t> ids,
                                     const Deadline& deadline);

/// From the bottom of the stack to the top.
Result<std::vector<TopLevel>> top_levels(Connection& x, const Deadline& deadline);

/// The open menus and lists of the client's application, from the bottom up.
Result<std::vector<TopLevel>> popups_of(Connection& x, const Client& client, const Deadline& deadline);

/// The child of the root that holds the window; 0 if the window is gone.
Result<xcb_window_t> frame_of(Connection& x, xcb_window_t window, const Deadline& deadline);

/// The process that made the window, as the server knows it; 0 if it does not.
Result<int> pid_of(Connection& x, xcb_window_t window, const Deadline& deadline);

/// The processes that have any window, shown or not.
Result<std::set<int>> processes_with_windows(Connection& x, const Deadline& deadline);

/// Where the pointer can go. Monitors of different sizes leave parts of the screen that it cannot.
Result<std::vector<Rect>> monitors(Connection& x, const Deadline& deadline);

Result<xcb_window_t> active_window(Connection& x, const Deadline& deadline);

/// Whether one connection made both windows.
bool same_maker(const Connection& x, xcb_window_t one, xcb_window_t other);

/// Sends one of the EWMH's requests to the window manager.
void ask_manager(Connection& x, xcb_window_t window, std::string_view request,
                 std::array<std::uint32_t, 5> data);

/// Sends the window a message of `WM_PROTOCOLS`, as a window manager would.
void send_protocol(Connection& x, xcb_window_t window, std::string_view protocol, std::uint32_t time = 0);

/// Raises and focuses the window, and waits until that has happened.
Result<> activate(Connection& x, xcb_window_t window, const Deadline& deadline);

/// The EWMH's mark of a request that comes from a tool, which a window manager obeys without question.
inline constexpr std::uint32_t from_pager = 2;

}  // namespace offstage::x11
