#pragma once

#include <vector>

#include "messages/protocol/supervisor.hpp"
#include "platform/ports/ports.hpp"

namespace offstage {

struct SessionStart {
  SessionInfo info;
  SessionSpec spec;
  /// The surfaces on which a resumed session left windows.
  std::vector<SurfaceKind> kept;
};

/// Runs tool calls, one at a time, through a crew of linked actors. It ends only by an exit.
SessionActor spawn_session(caf::actor_system& system, SharedPorts ports, SupervisorActor supervisor,
                           SessionStart start);

}  // namespace offstage
