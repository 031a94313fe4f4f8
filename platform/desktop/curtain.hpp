#pragma once

#include "platform/desktop/desk.hpp"

namespace offstage::desktop {

/// Takes the screen with `grab`, and blacks out the menus and tips of blocked applications, and Offstage's
/// own bar. No window manager lists these, so the engine cannot know of them.
Result<Image> behind_curtain(Desk& desk, const std::function<Result<Image>()>& grab,
                             const Deadline& deadline);

}  // namespace offstage::desktop
