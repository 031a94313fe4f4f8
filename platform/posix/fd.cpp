#include "platform/posix/fd.hpp"

#include <array>
#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <sys/socket.h>

namespace offstage::posix {

Result<Pipe> make_pipe() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) return fail_errno("make a pipe");
  return Pipe{Fd{ends[0]}, Fd{ends[1]}};
}

Result<> write_all(const Fd& fd, std::string_view bytes) {
  while (!bytes.empty()) {
    auto written = ::send(fd.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (written < 0 && errno == ENOTSOCK) written = ::write(fd.get(), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return fail_errno("write");
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return {};
}

tl::unexpected<Error> fail_errno(std::string_view what) {
  return fail(ErrorCode::unavailable, "cannot {}: {}", what, std::generic_category().message(errno));
}

}  // namespace offstage::posix
