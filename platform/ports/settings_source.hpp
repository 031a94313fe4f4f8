#pragma once

#include <functional>

#include "messages/model/error.hpp"
#include "messages/settings/settings.hpp"

namespace offstage {

/// Gives the settings as they are now, or what is wrong with them. It is called from any thread before every
/// action, so it must be quick.
using SettingsSource = std::function<Result<SharedSettings>()>;

}  // namespace offstage
