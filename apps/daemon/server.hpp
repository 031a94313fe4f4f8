#pragma once

#include "platform/ports/ports.hpp"
#include "platform/posix/backend.hpp"
#include "platform/posix/fd.hpp"
#include "platform/posix/places.hpp"

namespace offstage::daemon {

enum class Afterwards : std::uint8_t { exit, restart };

/// Runs the engine and takes connections, until a client shuts it down or `signals` becomes readable.
Afterwards serve(Ports ports, const posix::Backend& backend, posix::Fd listener, const posix::Fd& signals);

}  // namespace offstage::daemon
