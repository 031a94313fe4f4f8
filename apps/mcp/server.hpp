#pragma once

#include <functional>
#include <list>
#include <vector>

#include <poll.h>

#include "apps/mcp/lane.hpp"
#include "platform/ports/settings_source.hpp"

namespace offstage::mcp {

struct Client {
  std::string agent;
  /// The session of the calls that name none.
  std::string session;
  /// Whether that session ends with the server object.
  bool holds_session = true;
  SettingsSource settings;
  std::function<Result<client::Link>()> connect;
};

/// Speaks both generations of MCP, whatever the transport, and passes tool calls to the daemon. It never
/// waits for a call: its owner polls what `watch` gives, and then calls `pump`.
class Server {
 public:
  explicit Server(Client client) : client_{std::move(client)} {}

  /// Takes one JSON-RPC message from the client. What answers it goes to `channel`, now or later.
  void on_message(const Json& message, const std::shared_ptr<Channel>& channel);

  void cancel_if(const std::function<bool(const Call&)>& chosen);

  /// Adds the descriptors to wait for, and brings `until` forward to when something is due.
  void watch(std::vector<pollfd>& sources, Clock::time_point& until) const;
  void pump();

  bool has_calls() const;

 private:
  void on_request(const Json& message, const std::shared_ptr<Channel>& channel);
  void call_tool(const Json& message, const std::shared_ptr<Channel>& channel);
  Result<> start(Request request);
  Result<Lane*> lane_for(const std::string& session);

  Client client_;
  /// From the handshake.
  Json capabilities_;
  std::list<Lane> lanes_;
};

}  // namespace offstage::mcp
