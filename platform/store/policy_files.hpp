#pragma once

#include "platform/ports/policy.hpp"
#include "platform/posix/places.hpp"

namespace offstage::store {

/// The policy's ports that are about files.
PolicyPorts policy_files(const posix::Places& places);

std::string real_path(const std::string& path);

}  // namespace offstage::store
