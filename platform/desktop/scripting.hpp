#pragma once

#include "platform/desktop/stage.hpp"

// `run_script` on a desktop: D-Bus calls to the connections that one process has on the session bus.

namespace offstage::desktop {

/// A line for each method, as `PATH INTERFACE.METHOD (s name, i count) -> (b)`.
Result<std::vector<std::string>> list_dbus_calls(const Stage& stage, int pid, const Deadline& deadline);

/// Makes the script's calls, one to a line, and gives a line for each reply. No call is made unless every
/// line fits one of the methods.
Result<std::string> run_dbus_calls(const Stage& stage, int pid, std::string_view script,
                                   const Deadline& deadline);

}  // namespace offstage::desktop
