#pragma once

#include <string_view>
#include <utility>

#include <unistd.h>

#include "messages/model/error.hpp"

namespace offstage::posix {

/// Owns a file descriptor.
class Fd {
 public:
  Fd() = default;
  explicit Fd(int fd) : fd_{fd} {}
  Fd(Fd&& other) noexcept : fd_{std::exchange(other.fd_, -1)} {}
  Fd& operator=(Fd other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Fd() {
    if (fd_ >= 0) ::close(fd_);
  }

  int get() const { return fd_; }
  explicit operator bool() const { return fd_ >= 0; }

 private:
  int fd_ = -1;
};

/// Both ends close on exec.
struct Pipe {
  Fd read;
  Fd write;
};

Result<Pipe> make_pipe();

/// Writes all of `bytes` to a blocking descriptor. A closed socket is an error, not a SIGPIPE.
Result<> write_all(const Fd& fd, std::string_view bytes);

/// An `unavailable` error that says what could not be done, and why according to `errno`.
tl::unexpected<Error> fail_errno(std::string_view what);

}  // namespace offstage::posix
