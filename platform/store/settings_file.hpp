#pragma once

#include "platform/ports/settings_source.hpp"
#include "platform/posix/files.hpp"

namespace offstage::store {

/// Follows the file: each call gives what it holds at that moment, or what is wrong with it.
SettingsSource settings_from(posix::Path file);

}  // namespace offstage::store
