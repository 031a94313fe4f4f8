#pragma once

#include <vector>

#include "platform/posix/files.hpp"

namespace offstage::test {

/// The command of a real X server with the dummy driver, whose settings and log are kept in `folder`.
std::vector<std::string> dummy_xorg(const posix::Path& folder, const std::string& more_sections = {});

}  // namespace offstage::test
