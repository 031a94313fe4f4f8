#pragma once

#include "platform/ports/settings_source.hpp"
#include "platform/posix/files.hpp"

namespace offstage::store {

/// The text of the settings file; empty if there is none.
Result<std::string> read_settings_text(const posix::Path& file);

/// Follows the file: each call gives what it holds at that moment, or what is wrong with it.
SettingsSource settings_from(posix::Path file);

}  // namespace offstage::store
