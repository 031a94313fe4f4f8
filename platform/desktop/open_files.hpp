#pragma once

#include "platform/desktop/desk.hpp"

namespace offstage::desktop {

/// Fails with `busy` if a window on the person's desktop is known to have one of the files open. A second
/// copy and theirs would overwrite each other.
Result<> check_not_open(const Environment& persons, const std::vector<std::string>& files,
                        const Deadline& deadline);

}  // namespace offstage::desktop
