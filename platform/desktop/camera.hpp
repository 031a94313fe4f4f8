#pragma once

#include "platform/desktop/stage.hpp"

namespace offstage::desktop {

/// See `Capture::open_camera`.
Result<std::unique_ptr<Camera>> open_camera(const Stage& stage, std::optional<WindowId> window, int size,
                                            const Deadline& deadline);

}  // namespace offstage::desktop
