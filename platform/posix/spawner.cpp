#include "platform/posix/spawner.hpp"

#include <cerrno>

#include <fcntl.h>
#include <linux/close_range.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "messages/text/text.hpp"
#include "platform/posix/environment.hpp"

namespace offstage::posix {
namespace {

/// Above every descriptor that a command names for its child.
constexpr int first_spare_descriptor = 64;

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (auto& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

Fd spare_copy(int fd) { return Fd{::fcntl(fd, F_DUPFD_CLOEXEC, first_spare_descriptor)}; }

/// All that a child needs, made ready before the fork, after which it may not allocate.
struct Launch {
  const Command& command;
  std::string program;
  std::vector<char*> arguments;
  std::vector<char*> variables;
  std::map<int, Fd> descriptors;
  /// Carries the child's id, and then `errno` if it could not start.
  Fd report;
  int parent = ::getpid();

  void tell(int number) const {
    if (::write(report.get(), &number, sizeof number) < 0) ::_exit(127);
  }

  [[noreturn]] void become(bool detached) const {
    tell(::getpid());
    ::setsid();
    if (!detached && command.parent_death_signal != 0) {
      ::prctl(PR_SET_PDEATHSIG, command.parent_death_signal);
      if (::getppid() != parent) ::_exit(127);
    }
    sigset_t none;
    ::sigemptyset(&none);
    ::pthread_sigmask(SIG_SETMASK, &none, nullptr);
    for (const int ignored : {SIGPIPE, SIGXFSZ}) ::signal(ignored, SIG_DFL);
    ::close_range(3, ~0U, CLOSE_RANGE_CLOEXEC);
    for (const auto& [number, source] : descriptors) ::dup2(source.get(), number);
    if (command.working_folder.empty() || ::chdir(command.working_folder.c_str()) == 0) {
      ::execve(program.c_str(), arguments.data(), variables.data());
    }
    tell(errno);
    ::_exit(127);
  }
};

Result<int> start(const Command& command, bool detached) {
  const std::string name = quote(command.arguments.at(0));
  const auto program = find_program(command.arguments.at(0), command.variables);
  if (!program) return fail(ErrorCode::unavailable, "the program {} is not installed", name);
  if (std::error_code error;
      !command.working_folder.empty() && !std::filesystem::is_directory(command.working_folder, error))
    return fail(ErrorCode::unavailable, "{} cannot start in {}, which is not a folder", name,
                quote(Path{command.working_folder}.string()));

  std::vector<std::string> arguments = command.arguments;
  std::vector<std::string> variables;
  variables.reserve(command.variables.size());
  for (const auto& [variable, value] : command.variables) variables.push_back(variable + "=" + value);
  TRY(Pipe reports, make_pipe());
  Launch launch{command, *program, pointers_to(arguments), pointers_to(variables)};
  launch.report = spare_copy(std::exchange(reports.write, {}).get());
  const Fd null{::open("/dev/null", O_RDWR | O_CLOEXEC)};
  for (const int standard : {0, 1, 2}) launch.descriptors[standard] = spare_copy(null.get());
  for (const auto& [number, source] : command.descriptors) launch.descriptors[number] = spare_copy(source);

  const int child = ::fork();
  if (child < 0) return fail_errno("start " + name);
  if (child == 0) {
    if (detached && ::fork() != 0) ::_exit(0);
    launch.become(detached);
  }

  launch.report = {};
  const auto hear = [&reports](int& number) {
    return TEMP_FAILURE_RETRY(::read(reports.read.get(), &number, sizeof number)) == sizeof number;
  };
  int pid = 0;
  int error = EAGAIN;
  const bool started = hear(pid) && !hear(error);
  if (detached || !started) ::waitpid(child, nullptr, 0);
  if (started) return pid;
  errno = error;
  return fail_errno("start " + name);
}

}  // namespace

Spawner::Spawner() : thread_{[this](const std::stop_token& stop) { serve(stop); }} {}

Result<Process> Spawner::spawn(const Command& command) {
  std::packaged_task<Result<Process>()> job{[&command]() -> Result<Process> {
    TRY(const int pid, start(command, false));
    return Process{pid, Fd{static_cast<int>(::syscall(SYS_pidfd_open, pid, 0))}};
  }};
  auto process = job.get_future();
  {
    const std::scoped_lock lock{mutex_};
    jobs_.push_back(std::move(job));
  }
  wake_.notify_one();
  return process.get();
}

Result<int> Spawner::spawn_detached(const Command& command) { return start(command, true); }

void Spawner::serve(const std::stop_token& stop) {
  std::unique_lock lock{mutex_};
  while (wake_.wait(lock, stop, [this] { return !jobs_.empty(); })) {
    auto job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    job();
    lock.lock();
  }
}

}  // namespace offstage::posix
