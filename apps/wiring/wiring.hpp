#pragma once

#include "platform/ports/ports.hpp"
#include "platform/posix/backend.hpp"

namespace offstage {

/// The real back ends.
Ports make_ports(const posix::Backend& backend, SettingsSource settings);

/// The same for a host program. Journals, downloads and profiles go in `folder`, which no tool can reach.
/// Without a logger, nothing is logged.
Result<Ports> make_ports(const posix::Path& folder, Settings settings = {},
                         std::shared_ptr<spdlog::logger> log = nullptr);

}  // namespace offstage
