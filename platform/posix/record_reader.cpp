#include "platform/posix/record_reader.hpp"

#include <array>
#include <cerrno>

#include "platform/posix/fd.hpp"
#include "platform/posix/wait.hpp"

namespace offstage::posix {

Result<std::optional<std::string>> RecordReader::next(const Deadline& deadline) {
  auto end = buffer_.find(delimiter_, start_);
  while (end == std::string::npos) {
    // Copying the remainder also lets go of the memory that a large record took.
    if (start_ > 0) std::string{buffer_, std::exchange(start_, 0)}.swap(buffer_);
    if (buffer_.size() > limit_) {
      overflowed_ = true;
      buffer_.clear();
    }
    TRY(const bool ready, wait_readable(fd_, deadline));
    if (!ready) return fail(ErrorCode::timeout, "nothing arrived in time");

    std::array<char, 65536> chunk;
    const auto count = ::read(fd_, chunk.data(), chunk.size());
    if (count < 0 && (errno == EINTR || errno == EAGAIN)) continue;
    if (count < 0 && errno != ECONNRESET) return fail_errno("read");
    if (count <= 0 && buffer_.empty()) return std::nullopt;
    if (count <= 0) return std::exchange(buffer_, {});

    const auto searched = buffer_.size();
    buffer_.append(chunk.data(), static_cast<std::size_t>(count));
    end = buffer_.find(delimiter_, searched);
  }
  const auto start = std::exchange(start_, end + 1);
  if (std::exchange(overflowed_, false) || end - start > limit_) {
    return fail(ErrorCode::bad_request, "a message is longer than the limit of {} bytes", limit_);
  }
  return buffer_.substr(start, end - start);
}

}  // namespace offstage::posix
