#pragma once

#include "platform/browser/session.hpp"

namespace offstage::browser {

/// See `Capture::open_camera`. A tab has one screencast, so one camera at a time.
Result<std::unique_ptr<Camera>> open_screencast(const Session& session, WindowId window, int size,
                                                const Deadline& deadline);

}  // namespace offstage::browser
