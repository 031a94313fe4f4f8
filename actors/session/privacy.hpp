#pragma once

#include "actors/session/crew.hpp"

namespace offstage {

/// The values of the named secrets. One that cannot be read is left out.
Variables load_secrets(const Settings& settings, const Environment& environment, const PolicyPorts& ports);

/// The one way in which pixels reach a caller: as far as `cloud_vision` allows, and with all covered that
/// they must not see. `window` is unset for the whole screen.
Job<Image> shoot_for_caller(Crew& crew, msg::Shoot shoot, std::optional<Window> window);

}  // namespace offstage
