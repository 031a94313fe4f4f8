#pragma once

#include <functional>

#include "messages/protocol/cluster.hpp"
#include "platform/ports/ports.hpp"

namespace offstage {

struct Coordination {
  /// Members must have the same.
  std::string version;
  /// Publishes the gateway. It is tried until it succeeds.
  std::function<Result<>(const PublishedActor&)> listen;
};

/// The coordinating node's only published actor. It lets members in, tells the supervisor which are up, and
/// passes each remote session's parcels. It exits with the supervisor.
GatewayActor spawn_gateway(caf::actor_system& system, const SharedPorts& ports, SupervisorActor supervisor,
                           Coordination coordination);

}  // namespace offstage
