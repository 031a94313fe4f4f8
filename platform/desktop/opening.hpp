#pragma once

#include "platform/desktop/desk.hpp"

namespace offstage::desktop {

/// Starts an application, and gives its window once that can be read.
Result<Attempt> open_app(Desk& desk, const Action& action, const Deadline& deadline);

}  // namespace offstage::desktop
