#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "messages/model/enum_names.hpp"
#include "messages/model/geometry.hpp"

namespace offstage {

/// `exec` is the private desktop of the programs that `offstage exec` runs, which all sessions share.
enum class SurfaceKind : std::uint8_t { desktop, private_, browser, exec };

template <>
inline constexpr auto enum_names<SurfaceKind> =
    std::to_array<std::string_view>({"desktop", "private", "browser", "private"});

/// Written `pid/number`. It names one window for as long as that window lives.
struct WindowId {
  int pid = 0;
  std::uint64_t number = 0;

  auto operator<=>(const WindowId&) const = default;
};

inline std::string to_string(WindowId id) { return std::to_string(id.pid) + "/" + std::to_string(id.number); }

/// An application as the system knows it, never as its window describes itself.
struct App {
  /// For people: the desktop entry's name, else the program's.
  std::string name;
  /// The desktop entry's id without `.desktop`; empty if there is none.
  std::string entry;
  /// The program's file name; for an interpreter, the script's.
  std::string program;
  /// The desktop entry's categories, such as `TerminalEmulator`.
  std::vector<std::string> categories;
  /// The desktop entry's generic name or comment.
  std::string description;

  bool operator==(const App&) const = default;
};

/// A top-level window, a dialog or a browser tab.
struct Window {
  WindowId id;
  SurfaceKind surface = SurfaceKind::desktop;
  App app;
  std::string title;
  /// A tab's address.
  std::string url;
  /// Where the window lies on its display. Its size is that of its screenshot.
  Rect bounds;
  /// The window that this dialog belongs to, or the tab that opened this one.
  std::optional<WindowId> owner;
  /// While it is open, its owner takes no input.
  bool modal = false;
  /// It has its display's keyboard focus.
  bool frontmost = false;
  /// Nothing in it is the person's own: it is a tab with no profile.
  bool throwaway = false;
  /// Why the policy keeps it from agents, once its title and address have been taken out. No surface sets it.
  std::string withheld;
  /// What its display does not let Offstage use of it: any of `keys`, `pointer` and `pixels`.
  std::vector<std::string> lacks;
};

}  // namespace offstage
