#pragma once

#include <condition_variable>
#include <csignal>
#include <deque>
#include <future>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "messages/model/environment.hpp"
#include "platform/posix/process.hpp"

namespace offstage::posix {

struct Command {
  /// The first is the program, which is looked for on the `PATH` of `variables`.
  std::vector<std::string> arguments;
  Variables variables;
  /// Empty: the parent's.
  std::string working_folder;
  /// The child's descriptors, each with the parent's that it is a copy of. Of 0, 1 and 2, those not named are
  /// `/dev/null`. It inherits no others.
  std::map<int, int> descriptors;
  /// What the child gets if this process dies; 0 for nothing.
  int parent_death_signal = SIGKILL;
};

/// Starts child processes, from any thread. Linux sends the parent-death signal when the *thread* that forked
/// ends, so every fork happens on one thread of its own, and a spawner must outlive its children.
class Spawner {
 public:
  Spawner();

  Result<Process> spawn(const Command& command);

  /// Starts a program that is no child of this process and outlives it. Gives its process id, which is also
  /// that of its process group.
  static Result<int> spawn_detached(const Command& command);

 private:
  void serve(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::deque<std::packaged_task<Result<Process>()>> jobs_;
  std::jthread thread_;
};

}  // namespace offstage::posix
