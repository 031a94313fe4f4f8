#include "platform/posix/process.hpp"

#include <csignal>

#include <sys/wait.h>

#include "platform/posix/wait.hpp"

namespace offstage::posix {

std::string to_string(ExitStatus status) {
  return fmt::format("{} {}", status.signalled ? "was killed by signal" : "exited with status",
                     status.number);
}

Process::~Process() {
  if (!exited_) return;
  ::kill(-pid_, SIGKILL);
  ::kill(pid_, SIGKILL);
  ::waitpid(pid_, nullptr, 0);
}

std::optional<ExitStatus> Process::status() const {
  siginfo_t info{};
  ::waitid(P_PID, static_cast<id_t>(pid_), &info, WEXITED | WNOHANG | WNOWAIT);
  if (info.si_pid == 0) return std::nullopt;
  return ExitStatus{info.si_status, info.si_code != CLD_EXITED};
}

std::optional<ExitStatus> Process::wait(const Deadline& deadline) const {
  return wait_readable(exited_.get(), deadline).value_or(false) ? status() : std::nullopt;
}

void Process::signal(int number) const { ::kill(pid_, number); }

void Process::terminate(Duration grace) const {
  ::kill(-pid_, SIGTERM);
  ::kill(-pid_, SIGCONT);
  wait(Deadline::after(grace));
}

}  // namespace offstage::posix
