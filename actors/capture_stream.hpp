#pragma once

#include "messages/protocol/crew.hpp"
#include "platform/ports/ports.hpp"

namespace offstage {

/// Takes, draws on and encodes one session's pixels, for screenshots and for those who watch.
CaptureActor spawn_capture_stream(caf::actor_system& system, const SharedPorts& ports);

}  // namespace offstage
