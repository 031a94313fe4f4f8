#pragma once

#include "tests/e2e/desktop/driver.hpp"

namespace offstage::test {

/// A control by its role and name, or a position in a window that has no tree.
struct Where {
  std::optional<Role> role;
  std::string name;
  std::optional<Point> point;
};

/// A small application, in one toolkit, that lists in its title what has been done to it.
struct ProbeKind {
  std::string name;
  std::vector<std::string> command;
  /// By the parts that every probe has: `button`, `field`, `pad`, `goal`, `zone`, `rows` and `menu item`; and
  /// `menu`, if that must be opened to get at its item.
  std::map<std::string, Where> parts;
  /// The shortcut that it notes, and the part that must have the focus for it.
  std::string keys = "ctrl+k";
  std::string keys_at;
};

const std::vector<ProbeKind>& probe_kinds();
const ProbeKind& probe_kind(std::string_view name);

/// The command that runs one of the probes' scripts.
std::vector<std::string> probe_script(const char* name, std::vector<std::string> arguments = {});

class Probe {
 public:
  Probe(Display& display, const ProbeKind& kind, const Variables& more = {});

  /// The value that it has noted for an event; nothing if the event has not happened.
  std::optional<std::string> noted(std::string_view event) const;

  /// Whether it comes to note this value.
  bool notes(std::string_view event, std::string_view value = {}, Duration limit = 30s) const;

  std::string title() const { return display_.run({"xdotool", "getwindowname", window}); }

  int pid = 0;
  std::string window;

 private:
  Display& display_;
};

/// Counts how often the person's window loses the focus, however briefly.
class FocusWatcher {
 public:
  FocusWatcher(Display& display, const std::string& window);

  /// Since the last call.
  int take_losses();

 private:
  std::string log_up_to_now();

  Display& display_;
  std::string window_;
  int marks_ = 0;
  int losses_ = 0;
};

/// A probe that is covered by the person's window, and an agent on it.
struct Covered {
  explicit Covered(std::string_view toolkit, const Variables& more = {},
                   const Display::Options& options = {});

  Aim aim(const std::string& part);

  /// Checks that the pointer, the focus and the order of windows are as they were.
  void check_undisturbed();

  Display display;
  const ProbeKind& kind;
  Probe probe;
  std::string cover = display.cover();
  FocusWatcher watcher{display, cover};
  DesktopState before = display.state();
  Driver agent{SurfaceKind::desktop, display.variables()};
};

/// The input devices, the keyboard's map and state, the windows' input shapes, and any grabs.
std::string input_state(Display& display);

}  // namespace offstage::test
