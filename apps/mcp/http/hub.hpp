#pragma once

#include <map>
#include <mutex>
#include <thread>

#include "apps/mcp/server.hpp"
#include "platform/posix/fd.hpp"

namespace offstage::mcp {

/// The servers behind one HTTP address, and the thread that pumps them. Each client that shakes hands has one
/// under its `Mcp-Session-Id`, and all stateless requests share the one under the empty id. For any thread.
class Hub {
 public:
  /// Every server is made from `pattern`, with a session of its own.
  explicit Hub(Client pattern);

  /// Gives the id of a new server.
  std::string open();

  /// Runs `action` on a server. False if there is no such server.
  bool with(const std::string& id, const std::function<void(Server&)>& action);

  /// Ends a server, its calls and its session.
  bool close(const std::string& id);
  void close_all();

 private:
  struct Entry {
    Server server;
    Clock::time_point used = Clock::now();
  };
  using Entries = std::map<std::string, Entry>;

  void remove(Entries::iterator entry);
  void run(const std::stop_token& stop);

  Client pattern_;
  std::mutex mutex_;
  Entries entries_;
  bool closed_ = false;
  posix::Fd changed_;
  std::jthread thread_;
};

}  // namespace offstage::mcp
