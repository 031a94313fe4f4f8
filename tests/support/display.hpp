#pragma once

#include <functional>
#include <list>

#include "platform/posix/files.hpp"
#include "platform/posix/spawner.hpp"

namespace offstage::test {

/// Whether the condition comes to hold within a limit that is generous even on a loaded machine.
bool eventually(const std::function<bool()>& condition, Duration limit = std::chrono::seconds{30});

/// What a person would notice the agent changing.
struct DesktopState {
  std::string pointer;
  std::string focus;
  std::string stacking;

  bool operator==(const DesktopState&) const = default;
  friend std::ostream& operator<<(std::ostream& out, const DesktopState& state);
};

/// A stand-in for the person's desktop: an X server, a session bus with AT-SPI, a window manager and a
/// temporary home. Destroying it ends all that was launched on it.
class Display {
 public:
  struct Options {
    /// It must write its display's number to descriptor 3.
    std::vector<std::string> server{"Xvfb", "-screen", "0", "1280x900x24", "-extension", "GLX"};
    std::vector<std::string> window_manager{"openbox", "--sm-disable"};
    /// Written to the home before anything starts, by relative path.
    std::map<std::string, std::string> files;
    /// Run on the bus before the window manager starts.
    std::vector<std::vector<std::string>> setup;
  };

  Display();
  explicit Display(const Options& options);
  ~Display();

  /// What a program on this desktop has in its environment, and nothing of the test's own but `PATH`.
  const Variables& variables() const { return variables_; }
  const posix::Path& home() const { return home_.path(); }

  posix::Process& launch(std::vector<std::string> arguments, const Variables& more = {});

  /// Runs a program, such as `xdotool`, which must succeed. Gives its output without the space around it.
  std::string run(std::vector<std::string> arguments);

  /// The version of a Debian package, for a behaviour that differs between releases.
  std::string version_of(const std::string& package) {
    return run({"dpkg-query", "-W", "-f=${source:Upstream-Version}", package});
  }

  /// The X id of the visible window whose title matches a regular expression, once there is one.
  std::string await_window(const std::string& title);

  /// Opens a window titled "Cover" over the whole screen, and waits until it has the focus. What is typed in
  /// it goes to the file `typed` in the home, a line at a time. Gives its X id.
  std::string cover();

  DesktopState state();

 private:
  std::pair<bool, std::string> attempt(std::vector<std::string> arguments);
  std::string start_announcing(std::vector<std::string> arguments);

  posix::Spawner spawner_;
  posix::TempFolder home_;
  Variables variables_;
  std::list<posix::Process> programs_;
};

}  // namespace offstage::test
