#pragma once

#include <caf/fwd.hpp>

#include "messages/protocol/cluster.hpp"
#include "platform/ports/ports.hpp"
#include "platform/tls/credentials.hpp"

namespace offstage::daemon {

/// CAF reads this node's certificate and key only from a file.
inline posix::Path key_copy(const posix::Path& runtime) { return runtime / "node.pem"; }

/// Loads CAF's networking, with mutual TLS. CAF reads the key from a file, which is put in `runtime`.
Result<> configure_network(caf::actor_system_config& config, const tls::Credentials& credentials,
                           const posix::Path& runtime);

/// Starts this node's gateway in a system that was so configured. Gives it if this node coordinates.
GatewayActor start_gateway(caf::actor_system& system, const SharedPorts& ports, SupervisorActor supervisor,
                           const tls::Credentials& credentials, const posix::Places& places);

}  // namespace offstage::daemon
