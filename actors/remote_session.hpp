#pragma once

#include "actors/session.hpp"

namespace offstage {

/// Stands on the coordinating node for a session that runs on `start.info.node`, so that drivers and front
/// ends need not know the difference. It keeps a journal of its own, and puts the session's requests to the
/// person here.
SessionActor spawn_remote_session(caf::actor_system& system, SharedPorts ports, SupervisorActor supervisor,
                                  caf::actor gateway, SessionStart start);

}  // namespace offstage
