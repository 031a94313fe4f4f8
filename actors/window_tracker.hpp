#pragma once

#include "messages/protocol/crew.hpp"
#include "platform/ports/ports.hpp"

namespace offstage {

/// Knows which window a session is in, what that window holds and what has changed in it. Its refs start
/// after `last_ref`.
TrackerActor spawn_window_tracker(caf::actor_system& system, const SharedPorts& ports, Ref last_ref);

}  // namespace offstage
