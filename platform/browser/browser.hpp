#pragma once

#include <memory>

#include "platform/ports/surface.hpp"
#include "platform/posix/backend.hpp"

namespace offstage::browser {

/// The agent browser. It serves all sessions, and starts Chromium when the first tab is opened.
std::unique_ptr<Surface> make_browser_surface(posix::Backend backend);

/// Shows a browser on a profile, at `url`, and returns when the person has closed it.
Result<> log_in(const posix::Backend& backend, const Environment& environment, const Settings& settings,
                const std::string& profile, const std::string& url);

}  // namespace offstage::browser
