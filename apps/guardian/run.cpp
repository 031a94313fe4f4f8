#include <chrono>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>
#include <tuple>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "apps/guardian/guardian.hpp"

namespace offstage::guardian {
namespace {

using namespace std::chrono_literals;

constexpr int programs_descriptor = 3;
constexpr int report_descriptor = 4;
/// Xvfb needs a moment after SIGTERM to remove its socket.
constexpr auto grace = 300ms;

std::set<int> children() {
  std::set<int> found;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator{"/proc", ignored}) {
    std::string line;
    std::getline(std::ifstream{entry.path() / "stat"}, line, '\0');
    // The process's name, in brackets, may hold anything.
    std::istringstream fields{line.substr(line.rfind(')') + 1)};
    char state = 0;
    int parent = 0;
    if (fields >> state >> parent && parent == ::getpid()) found.insert(std::stoi(line));
  }
  return found;
}

/// Collects the children that have ended. False once there are none left.
bool reap(int program) {
  int status = 0;
  int pid = 0;
  while ((pid = ::waitpid(-1, &status, WNOHANG)) > 0) {
    if (pid != program) continue;
    // dprintf leaks its buffer when the daemon has gone.
    const std::string line = std::to_string(status) + '\n';
    std::ignore = ::write(report_descriptor, line.data(), line.size());
  }
  return pid == 0;
}

/// As each child ends, its own children become ours.
void end_descendants(int program, const sigset_t& signals) {
  const auto start = std::chrono::steady_clock::now();
  const timespec pause{0, std::chrono::nanoseconds{20ms}.count()};
  std::set<int> asked;
  while (reap(program)) {
    const bool late = std::chrono::steady_clock::now() - start > grace;
    for (const int child : children()) {
      if (late || asked.insert(child).second) ::kill(child, late ? SIGKILL : SIGTERM);
    }
    ::sigtimedwait(&signals, nullptr, &pause);
  }
}

}  // namespace

int run(const char* folder, std::span<char*> command) {
  sigset_t signals;
  sigset_t usual;
  ::sigemptyset(&signals);
  for (const int signal : {SIGCHLD, SIGTERM, SIGPIPE}) ::sigaddset(&signals, signal);
  ::pthread_sigmask(SIG_BLOCK, &signals, &usual);
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  ::fcntl(report_descriptor, F_SETFD, FD_CLOEXEC);

  const int program = ::fork();
  if (program == 0) {
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    ::pthread_sigmask(SIG_SETMASK, &usual, nullptr);
    if (confine_if_asked()) ::execvp(command.front(), command.data());
    ::_exit(127);
  }
  ::close(programs_descriptor);
  while (reap(program) && ::sigwaitinfo(&signals, nullptr) != SIGTERM) {
  }
  end_descendants(program, signals);
  std::error_code ignored;
  if (*folder != '\0') std::filesystem::remove_all(folder, ignored);
  return 0;
}

}  // namespace offstage::guardian
