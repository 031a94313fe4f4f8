#pragma once

#include <span>

#include <poll.h>

#include "messages/model/deadline.hpp"

namespace offstage::posix {

/// Polls until one of `fds` is ready (true) or the deadline passes (false). Fails with `stopped` as soon as
/// the token fires.
Result<bool> wait_for(std::span<pollfd> fds, const Deadline& deadline);

/// `wait_for` one descriptor to have input, or to be closed.
Result<bool> wait_readable(int fd, const Deadline& deadline);

/// Sleeps for `length`, or until the deadline if that is sooner. Fails with `stopped` as `wait_for` does.
Result<> pause(Clock::duration length, const Deadline& deadline);

}  // namespace offstage::posix
