#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <thread>

#include "messages/model/deadline.hpp"
#include "platform/browser/json.hpp"
#include "platform/posix/fd.hpp"

namespace offstage::browser {

struct Command {
  std::string method;
  Json params = Json::object();
  /// The DevTools session of a tab or frame; empty for the browser itself.
  std::string channel;
};

struct Event {
  std::string method;
  Json params;
  std::string channel;
};

Error browser_gone();

/// The DevTools pipe. Sending never blocks, not even if the browser is frozen. Replies and events are handed
/// out in order, on the pipe's own thread.
class Connection {
 public:
  using OnReply = std::function<void(Result<Json>)>;

  /// The event that ends every stream.
  static constexpr std::string_view closed = "closed";

  explicit Connection(posix::Fd socket) : socket_{std::move(socket)} {}
  ~Connection() { close(); }

  void start(std::function<void(const Event&)> on_event);

  /// Ends the threads, so it is not for a handler to call.
  void close();

  bool is_open() const;

  /// False if the pipe is closed; `on_reply` is then never called. A command that the browser refuses gives
  /// `window_changed`, as the usual cause is that its page has gone.
  bool send(const Command& command, OnReply on_reply = {});

  /// `at_once` sees the reply on the pipe's thread, before any later event and even after the deadline.
  Result<Json> call(const Command& command, const Deadline& deadline,
                    std::function<void(const Json&)> at_once = {});

 private:
  void read_all(const std::function<void(const Event&)>& on_event);
  void write_all(const std::stop_token& stop);
  void deliver(Json reply);

  posix::Fd socket_;
  mutable std::mutex mutex_;
  std::condition_variable_any wake_writer_;
  bool open_ = true;
  int last_id_ = 0;
  std::string outgoing_;
  std::map<int, OnReply> waiting_;
  std::jthread reader_;
  std::jthread writer_;
};

}  // namespace offstage::browser
