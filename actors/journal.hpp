#pragma once

#include "messages/protocol/crew.hpp"
#include "messages/protocol/supervisor.hpp"
#include "platform/ports/ports.hpp"

namespace offstage {

/// Writes a session's feed to the store and publishes it. It writes the last line itself, from the reason
/// with which the session exits.
JournalActor spawn_journal(caf::actor_system& system, const SharedPorts& ports, SupervisorActor supervisor,
                           SessionInfo session);

}  // namespace offstage
