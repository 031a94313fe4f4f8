#pragma once

#include "messages/protocol/crew.hpp"
#include "platform/ports/ports.hpp"

namespace offstage {

/// The only actor that sends input, and only for a permit from its own session's gate.
RouterActor spawn_input_router(caf::actor_system& system, const SharedPorts& ports, SessionId session);

}  // namespace offstage
