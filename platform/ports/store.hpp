#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "messages/model/event.hpp"

namespace offstage {

class JournalFile {
 public:
  virtual ~JournalFile() = default;

  /// The number of the last entry that it held when it was opened.
  virtual int last_number() const = 0;

  /// Once this returns, the entry survives the process; with `sync`, the machine too.
  virtual Result<> append(const FeedEntry& entry, bool sync) = 0;
};

struct JournalListing {
  SessionId session;
  std::string name;
  std::chrono::system_clock::time_point written;
};

/// What outlasts the daemon. It is used from several threads.
class Store {
 public:
  virtual ~Store() = default;

  /// A session's journal: a new one, or the old one of a session that is resumed.
  virtual Result<std::unique_ptr<JournalFile>> open_journal(const SessionId& session,
                                                            std::string_view name) = 0;

  /// The feed of the session with this id, or else of the latest with this name.
  virtual Result<std::vector<FeedEntry>> read_journal(std::string_view session) = 0;

  /// The journals that were written last, newest first.
  virtual std::vector<JournalListing> list_journals(std::size_t /*most*/) { return {}; }
};

}  // namespace offstage
