#pragma once

#include <mutex>

#include "platform/desktop/entries.hpp"
#include "platform/desktop/guarded.hpp"

namespace offstage::desktop {

/// Sets what makes an application publish its accessibility tree.
void ask_for_trees(Variables& variables);

/// Starts applications, and remembers which process came from which entry. For any thread.
class Launcher {
 public:
  /// What it starts is the person's, and outlives the daemon.
  Launcher() = default;

  /// What it starts ends with it. Applications that keep one instance for each profile get one in `profiles`.
  Launcher(std::shared_ptr<posix::Spawner> spawner, posix::Path profiles)
      : spawner_{std::move(spawner)}, profiles_{std::move(profiles)} {}

  /// Gives the POSIX session that the application's processes are in.
  Result<int> start(const Entry& entry, const std::vector<std::string>& files,
                    const Environment& environment);

  /// The entry that a process came from; empty if it was not started here.
  std::string entry_of(int pid);

  /// How the program of a session, or of a process that `entry_of` has seen, ended. Nothing while it runs.
  std::optional<posix::ExitStatus> status_of(int pid, const Deadline& deadline);

  void await_exits(const Deadline& deadline);

  /// Ends what it started, and starts no more.
  void close();

 private:
  struct Started {
    std::string entry;
    std::unique_ptr<Guarded> program;
  };

  std::shared_ptr<posix::Spawner> spawner_;
  posix::Path profiles_;
  std::mutex mutex_;
  std::map<int, Started> started_;
  /// A process's session, which can no longer be looked up once it has ended.
  std::map<int, int> sessions_;
  bool closed_ = false;
};

}  // namespace offstage::desktop
