#include "platform/posix/wait.hpp"

#include <cerrno>
#include <vector>

#include <sys/eventfd.h>

#include "platform/posix/fd.hpp"

namespace offstage::posix {

Result<bool> wait_for(std::span<pollfd> fds, const Deadline& deadline) {
  const Fd alarm{deadline.stop.stop_possible() ? ::eventfd(0, EFD_CLOEXEC) : -1};
  const std::stop_callback ring{deadline.stop, [&alarm] { ::eventfd_write(alarm.get(), 1); }};
  std::vector<pollfd> all{fds.begin(), fds.end()};
  all.push_back({alarm.get(), POLLIN, 0});

  int ready = 0;
  do {
    const auto left = std::max(deadline.at - Clock::now(), Clock::duration::zero());
    const auto seconds = std::chrono::floor<std::chrono::seconds>(left);
    const timespec limit{seconds.count(), std::chrono::nanoseconds{left - seconds}.count()};
    ready = ::ppoll(all.data(), all.size(), &limit, nullptr);
  } while (ready < 0 && errno == EINTR);
  if (ready < 0) return fail_errno("poll");

  ENSURE(deadline.not_stopped());
  std::copy_n(all.begin(), fds.size(), fds.begin());
  return ready > 0;
}

Result<bool> wait_readable(int fd, const Deadline& deadline) {
  pollfd input{fd, POLLIN, 0};
  return wait_for({&input, 1}, deadline);
}

Result<> pause(Clock::duration length, const Deadline& deadline) {
  ENSURE(wait_for({}, deadline.within(length)));
  return {};
}

}  // namespace offstage::posix
