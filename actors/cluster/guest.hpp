#pragma once

#include "actors/cluster/correspondent.hpp"
#include "platform/ports/ports.hpp"

namespace offstage {

/// Drives a session on its host for the coordinating node, under both nodes' policies, and sends that node
/// its feed, its frames and its requests. The session's folder is the environment's working folder.
PartyActor spawn_guest(caf::actor_system& system, SharedPorts ports, SupervisorActor supervisor, Postbox box,
                       wire::Start start, Environment environment);

}  // namespace offstage
