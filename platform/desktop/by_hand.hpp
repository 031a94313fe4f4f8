#pragma once

#include "platform/desktop/hands.hpp"

namespace offstage::desktop {

/// See `Input::pass_on`. On the person's own desktop it only brings the window forward.
Result<> pass_on(Desk& desk, Hands& hands, WindowId window, std::span<const HandInput> inputs,
                 const Deadline& deadline);

}  // namespace offstage::desktop
