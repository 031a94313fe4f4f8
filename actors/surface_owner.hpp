#pragma once

#include "messages/protocol/supervisor.hpp"
#include "platform/ports/ports.hpp"

namespace offstage {

/// Holds one surface and its processes. It monitors the sessions that attach, so it cleans up after them
/// however they end.
OwnerActor spawn_surface_owner(caf::actor_system& system, const SharedPorts& ports,
                               SupervisorActor supervisor, SurfaceKind kind);

}  // namespace offstage
