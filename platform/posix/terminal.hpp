#pragma once

#include <vector>

namespace offstage::posix {

/// The processes of the terminal emulator that shows this one's output; none if that goes to no terminal.
std::vector<int> terminal_processes();

}  // namespace offstage::posix
