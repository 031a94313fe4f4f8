#pragma once

#include "messages/protocol/supervisor.hpp"
#include "messages/protocol/task.hpp"
#include "messages/workflow/workflow.hpp"

namespace offstage {

/// Runs a workflow's steps through a session, and stops at the first that fails. A standing approval of
/// `grant` answers for its steps.
TaskActor spawn_replayer(caf::actor_system& system, SupervisorActor supervisor, SessionSpec spec, Steps setup,
                         Steps steps, Grant grant = {});

}  // namespace offstage
