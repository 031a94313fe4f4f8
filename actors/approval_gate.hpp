#pragma once

#include "messages/protocol/crew.hpp"
#include "messages/protocol/supervisor.hpp"
#include "platform/ports/ports.hpp"

namespace offstage {

/// The session's actors from which a gate gets what it shows the person.
struct Witnesses {
  TrackerActor tracker;
  CaptureActor capture;
};

/// Applies the policy to one session, asks the person through the supervisor, and issues the permits.
GateActor spawn_approval_gate(caf::actor_system& system, const SharedPorts& ports, SupervisorActor supervisor,
                              SessionId session, Witnesses witnesses = {});

}  // namespace offstage
