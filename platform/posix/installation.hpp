#pragma once

#include <string_view>

namespace offstage::posix {

/// Offstage's own.
std::string_view version();

/// Whether this process's program has been replaced or removed since it started, as by an upgrade.
bool was_replaced();

}  // namespace offstage::posix
