#pragma once

#include <functional>
#include <map>
#include <optional>

#include "apps/client/link.hpp"

namespace offstage::mcp {

/// Speaks MCP with one client, whatever the transport, and passes its tool calls to the daemon. The session
/// starts at the first call and ends with this object.
class Server {
 public:
  using Send = std::function<void(const Json&)>;

  Server(Environment environment, std::string agent, Send send);

  /// Takes one JSON-RPC message from the client.
  void on_client_message(const Result<Json>& message);

  /// Takes in all that the daemon has sent.
  void on_daemon_readable();

  /// The descriptor to watch for the daemon's messages; -1 before the first call.
  int daemon_fd() const { return link_ ? link_->fd() : -1; }

  bool has_calls_under_way() const { return !calls_.empty(); }

 private:
  void on_request(const Json& id, const std::string& method, const Json& params);
  void call_tool(const Json& id, const Json& params);
  void cancel(const Json& id);
  void finish_call(const Json& id, const Result<Json>& result) const;
  void reply(const Json& id, Json result) const;
  void reply_error(const Json& id, int code, std::string message) const;

  Environment environment_;
  std::string agent_;
  Send send_;
  std::optional<client::Link> link_;
  /// The client's request ids, by the daemon's.
  std::map<int, Json> calls_;
};

}  // namespace offstage::mcp
