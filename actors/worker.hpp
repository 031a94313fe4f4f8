#pragma once

#include "messages/agent/assignment.hpp"
#include "messages/protocol/supervisor.hpp"
#include "messages/protocol/task.hpp"
#include "platform/ports/ports.hpp"

namespace offstage {

/// Has the settings' model reach a goal through a session. `spec` gives the session's name and caller.
TaskActor spawn_worker(caf::actor_system& system, SharedPorts ports, SupervisorActor supervisor,
                       SessionSpec spec, agent::Assignment assignment);

}  // namespace offstage
