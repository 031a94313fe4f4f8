#pragma once

#include "apps/daemon/peer.hpp"
#include "platform/posix/fd.hpp"

namespace offstage::daemon {

/// Serves one client on a thread of its own, until the client or the engine goes.
void spawn_connection(caf::actor_system& system, Engine engine, ClientId client, posix::Fd socket);

}  // namespace offstage::daemon
