#pragma once

#include "messages/protocol/supervisor.hpp"
#include "messages/protocol/task.hpp"
#include "messages/workflow/workflow.hpp"

namespace offstage {

/// Runs a workflow's steps through a session, and stops at the first that fails.
TaskActor spawn_replayer(caf::actor_system& system, SupervisorActor supervisor, SessionSpec spec,
                         Workflow workflow);

}  // namespace offstage
