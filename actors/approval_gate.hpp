#pragma once

#include "messages/protocol/crew.hpp"
#include "messages/protocol/supervisor.hpp"
#include "platform/ports/ports.hpp"

namespace offstage {

/// Applies the policy to one session, asks the person through the supervisor, and issues the permits.
GateActor spawn_approval_gate(caf::actor_system& system, const SharedPorts& ports, SupervisorActor supervisor,
                              SessionId session);

}  // namespace offstage
