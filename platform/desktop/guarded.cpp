#include "platform/desktop/guarded.hpp"

#include <sys/socket.h>
#include <sys/wait.h>

#include "messages/text/text.hpp"
#include "platform/posix/environment.hpp"
#include "platform/posix/record_reader.hpp"

namespace offstage::desktop {
namespace {

using namespace std::chrono_literals;

constexpr auto ending_limit = 3s;

std::string guardian_program() { return posix::sibling_program("offstage-guardian"); }

}  // namespace

Result<std::unique_ptr<Guarded>> Guarded::start(posix::Spawner& spawner, posix::Command command,
                                                const posix::Path& folder) {
  const auto program = posix::find_program(command.arguments.front(), command.variables);
  if (!program) {
    return fail(ErrorCode::unavailable, "the program {} is not installed", quote(command.arguments.front()));
  }
  TRY(posix::Pipe report, posix::make_pipe());
  command.arguments.front() = *program;
  command.arguments.insert(command.arguments.begin(), {guardian_program(), "run", folder});
  command.descriptors[4] = report.write.get();
  command.parent_death_signal = SIGTERM;
  TRY(posix::Process guardian, spawner.spawn(command));
  return std::make_unique<Guarded>(std::move(guardian), std::move(report.read));
}

Guarded::~Guarded() {
  dismiss();
  guardian_.wait(Deadline::after(ending_limit));
}

std::optional<posix::ExitStatus> Guarded::wait(const Deadline& deadline) {
  if (status_) return status_;
  const auto line = posix::RecordReader{report_.get()}.next(deadline);
  if (const auto status = line && *line ? parse_number<int>(**line) : std::nullopt) {
    status_ = {WIFSIGNALED(*status) ? WTERMSIG(*status) : WEXITSTATUS(*status), WIFSIGNALED(*status)};
  }
  return status_;
}

Result<ConnectionGuardian> ConnectionGuardian::start(int connection) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    return posix::fail_errno("start the guardian");
  }
  ConnectionGuardian guardian;
  guardian.control_ = posix::Fd{ends[0]};
  const posix::Fd theirs{ends[1]};
  ENSURE(posix::Spawner::spawn_detached(
      {.arguments = {guardian_program(), "hold"}, .descriptors = {{0, theirs.get()}, {3, connection}}}));
  return guardian;
}

void ConnectionGuardian::entrust(std::string_view requests) const {
  const std::string packet = '.' + std::string{requests};
  ::send(control_.get(), packet.data(), packet.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
}

}  // namespace offstage::desktop
