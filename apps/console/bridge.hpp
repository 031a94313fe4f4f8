#pragma once

#include <future>
#include <list>
#include <map>
#include <mutex>

#include "messages/wire/json.hpp"
#include "platform/posix/backend.hpp"

namespace offstage::console {

/// One page's connection to the daemon, which carries all its events and frames. While it is open there is
/// someone to ask.
class Stream {
 public:
  explicit Stream(posix::Fd socket) : socket_{std::move(socket)} {}

  /// The daemon's next bytes, valid until the next call; empty at the end. After a quiet second it gives a
  /// blank line, because only a write shows that the page has gone.
  std::string_view read();

  Result<> write(const Json& request);
  void close() const;

 private:
  posix::Fd socket_;
  std::mutex writing_;
  std::string buffer_ = std::string(std::size_t{1} << 16, '\0');
  bool mid_line_ = false;
};

/// Passes a page's requests to the daemon or to the `offstage` command. It is used from several threads.
class Bridge {
 public:
  explicit Bridge(posix::Backend backend);

  /// Starts with the waiting approvals and then, as the reply to request 1, the status.
  Result<std::shared_ptr<Stream>> open_stream(const std::string& name);
  void close_streams();

  /// Sends a list of requests whose replies come on the stream, so that none holds a connection of the
  /// page's.
  Result<Json> send_on(const std::string& name, const Json& requests);

  /// One request on a connection of its own, which no frame can hold up.
  Result<Json> ask(const Json& request);

 private:
  Result<Json> start_task(const Json& request);
  Result<std::string> run_command(std::vector<std::string> arguments) const;

  posix::Backend backend_;
  Environment environment_;
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<Stream>> streams_;
  /// Each holds a task's connection, so that the task outlasts the page.
  std::list<std::future<void>> tasks_;
};

}  // namespace offstage::console
