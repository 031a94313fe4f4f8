#pragma once

#include <memory>
#include <vector>

#include "platform/ports/surface.hpp"
#include "platform/posix/backend.hpp"

namespace offstage::desktop {

/// The person's own display and bus, which each visit's environment names.
std::unique_ptr<Surface> make_desktop_surface(posix::Backend backend);

/// One session's hidden display, with a bus and a window manager of its own. They start at the first attach.
std::unique_ptr<Surface> make_private_surface(posix::Backend backend);

/// The desktop entries that a menu would show, by name.
std::vector<App> installed_apps(const Environment& environment);

}  // namespace offstage::desktop
