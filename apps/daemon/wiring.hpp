#pragma once

#include "platform/ports/ports.hpp"
#include "platform/posix/backend.hpp"

namespace offstage::daemon {

/// The real back ends.
Ports make_ports(const posix::Backend& backend);

}  // namespace offstage::daemon
