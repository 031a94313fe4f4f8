#pragma once

#include "platform/posix/files.hpp"
#include "platform/posix/spawner.hpp"

namespace offstage::desktop {

/// A program under a guardian. It ends, with all that it has started, when this is destroyed or the daemon
/// dies.
class Guarded {
 public:
  /// The guardian removes `folder` afterwards.
  static Result<std::unique_ptr<Guarded>> start(posix::Spawner& spawner, posix::Command command,
                                                const posix::Path& folder = {});

  Guarded(posix::Process guardian, posix::Fd report)
      : guardian_{std::move(guardian)}, report_{std::move(report)} {}
  ~Guarded();

  /// The id of the POSIX session that the program and its children are in.
  int session() const { return guardian_.pid(); }

  /// Readable once the program has ended, until `wait` has said so.
  int exit_fd() const { return report_.get(); }

  /// Starts to end it, so that several can end at once.
  void dismiss() const { guardian_.signal(SIGTERM); }

  /// How the program itself ended; nothing if it still runs at the deadline.
  std::optional<posix::ExitStatus> wait(const Deadline& deadline);

 private:
  posix::Process guardian_;
  posix::Fd report_;
  std::optional<posix::ExitStatus> status_;
};

/// A guardian for an X connection. If the daemon dies, it sees the last batch through.
class ConnectionGuardian {
 public:
  static Result<ConnectionGuardian> start(int connection);

  /// Sets the X requests that it sends if the daemon dies.
  void entrust(std::string_view requests) const;

 private:
  posix::Fd control_;
};

}  // namespace offstage::desktop
