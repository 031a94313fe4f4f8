#pragma once

#include "platform/ports/store.hpp"
#include "platform/posix/files.hpp"

namespace offstage::store {

struct JournalLimits {
  /// A journal that is this long takes no more entries, so its session sends no more input.
  std::uintmax_t bytes_of_one = std::uintmax_t{256} << 20;
  /// Past any of these, the oldest journals are removed, but none that was written in the last day.
  std::uintmax_t bytes_of_all = std::uintmax_t{1} << 30;
  std::size_t count = 2000;
  std::chrono::days age{90};
};

/// Keeps each journal as JSON lines in `state/journals/ID.jsonl`, after a first line that gives the format's
/// version and the session's name.
std::shared_ptr<Store> make_file_store(const posix::Path& state, JournalLimits limits = {});

}  // namespace offstage::store
