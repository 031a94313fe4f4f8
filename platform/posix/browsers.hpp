#pragma once

#include <cstdint>
#include <string_view>

#include "platform/posix/environment.hpp"

namespace offstage::posix {

enum class Showing : std::uint8_t { headless, visible };

/// The browser to run: `browser.executable` if it is set, else the best on the `PATH`. The headless shell
/// starts four times as fast as the others, but cannot show a window. The error names the fix.
Result<Path> find_browser(std::string_view chosen, Showing showing, const Variables& variables);

/// Why a browser ended at once, from what it logged, with the fix if that is known.
Error explain_failed_start(const Path& program, std::string_view log);

}  // namespace offstage::posix
