#pragma once

#include <atomic>
#include <map>

#include "actors/support/actor.hpp"
#include "apps/mcp/http/endpoints.hpp"
#include "messages/protocol/cluster.hpp"
#include "messages/protocol/task.hpp"
#include "messages/wire/encode.hpp"
#include "platform/ports/ports.hpp"
#include "platform/store/own_registry.hpp"

namespace offstage::daemon {

class Views;

struct Engine {
  SupervisorActor supervisor;
  /// Set on a coordinating node.
  GatewayActor gateway;
  std::shared_ptr<store::OwnRegistry> own;
  SharedPorts ports;
  std::shared_ptr<mcp::Endpoints> mcp;
  posix::Places places;
  /// These outlive the actors.
  Views* views = nullptr;
  std::atomic<bool>* restarts = nullptr;
};

/// A line from the client; nothing once it has closed the connection.
struct Received {
  using Reply = NoReply;
  Result<std::optional<std::string>> line;
};

/// A line for the client that is made only when its turn comes, so that it is the newest.
struct Produce {
  using Reply = NoReply;
  std::function<std::string()> line;
};

using ConnectionActor = Interface<Received, Produce, msg::Publish>;

/// What an operation has to work with: one client's connection.
struct Peer {
  ConnectionActor::pointer self;
  Engine engine;
  Caller caller;
  /// Sends the reply to the request with this id.
  std::function<void(int, Result<Json>)> answer;
  /// How to cancel each request that is under way. All are cancelled when the connection closes.
  std::map<int, std::function<void()>> cancellers;
  /// They keep agents from the terminal in which this client asks the person.
  std::vector<store::OwnRegistry::Reservation> reservations;

  /// Asks an actor, and answers request `id` with what `to_json` makes of the result.
  template <class Handle, Request M, class ToJson>
  void relay(int id, const Handle& actor, M message, const ToJson& to_json) {
    request_then(self, actor, std::move(message), [this, id, to_json](ReplyTo<M> result) {
      cancellers.erase(id);
      answer(id, std::move(result).map(to_json));
    });
  }
};

}  // namespace offstage::daemon
