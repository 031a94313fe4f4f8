#pragma once

#include "platform/desktop/guarded.hpp"
#include "platform/x11/connection.hpp"

namespace offstage::desktop {

/// A hidden X server with a session bus, an accessibility bus and a window manager.
class PrivateDisplay {
 public:
  static Result<std::unique_ptr<PrivateDisplay>> start(posix::Spawner& spawner, const Environment& persons,
                                                       const Deadline& deadline);

  explicit PrivateDisplay(posix::TempFolder folder) : folder_{std::move(folder)} {}
  ~PrivateDisplay();

  const posix::Path& folder() const { return folder_.path(); }
  x11::Connection& x() const { return *x_; }

  /// Gives whether any of its programs has ended. It is for any thread, and may outlive this.
  std::function<bool()> breakage_test() const;

  /// The person's environment, with this display in place of everything that leads to theirs.
  Environment environment_for(Environment persons) const;

 private:
  Result<std::string> start_announcing(posix::Spawner& spawner, posix::Command command,
                                       const Deadline& deadline);
  Result<> await_window_manager(const Deadline& deadline);

  posix::TempFolder folder_;
  Variables own_;
  std::vector<std::unique_ptr<Guarded>> programs_;
  std::unique_ptr<x11::Connection> x_;
};

}  // namespace offstage::desktop
