#pragma once

#include "messages/protocol/supervisor.hpp"
#include "platform/ports/ports.hpp"

namespace offstage {

/// The root of the engine. It admits sessions, queues tasks, owns the surfaces' owners, puts requests to the
/// person and publishes every event.
SupervisorActor spawn_supervisor(caf::actor_system& system, Ports ports);

}  // namespace offstage
