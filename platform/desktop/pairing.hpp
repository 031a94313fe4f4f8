#pragma once

#include "platform/desktop/desk.hpp"

namespace offstage::desktop {

/// Finds the accessible object of an X window, as neither names the other. `known` is the one that was found
/// last time, and is set to the new one.
Result<std::optional<atspi::Source>> pair_window(const atspi::Application& application, const Target& target,
                                                 atspi::Object& known, const Deadline& deadline);

}  // namespace offstage::desktop
