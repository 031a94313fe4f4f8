#pragma once

#include <optional>
#include <string>

#include "messages/model/deadline.hpp"
#include "platform/posix/fd.hpp"

namespace offstage::posix {

struct ExitStatus {
  /// The exit code, or the signal's number.
  int number = 0;
  bool signalled = false;

  bool success() const { return !signalled && number == 0; }
};

/// "exited with status 1" or "was killed by signal 9".
std::string to_string(ExitStatus status);

/// A child that leads a process group of its own. Destroying this kills the whole group.
class Process {
 public:
  Process(int pid, Fd exited) : pid_{pid}, exited_{std::move(exited)} {}
  Process(Process&&) = default;
  ~Process();

  int pid() const { return pid_; }

  /// How it ended; nothing while it runs.
  std::optional<ExitStatus> status() const;

  /// Waits for it to end; nothing if it still runs at the deadline.
  std::optional<ExitStatus> wait(const Deadline& deadline) const;

  /// Sends a signal to the child alone.
  void signal(int number) const;

  /// Sends SIGTERM to the group, and waits up to `grace` for the child to end.
  void terminate(Duration grace) const;

 private:
  /// The child is reaped only in the destructor, so until then its id cannot pass to another process.
  int pid_;
  Fd exited_;
};

}  // namespace offstage::posix
