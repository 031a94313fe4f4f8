#pragma once

#include <optional>
#include <string>

#include "messages/model/deadline.hpp"

namespace offstage::posix {

/// Splits what arrives on a descriptor, which it does not own, into lines or other delimited records.
class RecordReader {
 public:
  static constexpr std::size_t default_limit = std::size_t{256} << 20;

  explicit RecordReader(int fd, char delimiter = '\n', std::size_t limit = default_limit)
      : fd_{fd}, delimiter_{delimiter}, limit_{limit} {}

  /// The next record without its delimiter, or nothing at the end of the stream. Fails with `timeout` at the
  /// deadline, and with `bad_request` for a record past the limit, which is skipped.
  Result<std::optional<std::string>> next(const Deadline& deadline = {Clock::time_point::max()});

 private:
  int fd_;
  char delimiter_;
  std::size_t limit_;
  std::string buffer_;
  /// Where the next record starts in the buffer.
  std::size_t start_ = 0;
  bool overflowed_ = false;
};

}  // namespace offstage::posix
