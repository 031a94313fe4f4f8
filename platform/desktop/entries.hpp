#pragma once

#include <string>
#include <vector>

#include "messages/model/environment.hpp"
#include "messages/model/error.hpp"
#include "messages/model/window.hpp"

namespace offstage::desktop {

/// An application's desktop entry.
struct Entry {
  App app;
  /// `Exec`, with its field codes.
  std::vector<std::string> command;
  std::string folder;
  /// A menu would show it, and it opens a window of its own.
  bool listed = false;
};

std::vector<Entry> load_entries(const Environment& environment);

/// The entry's command for opening these files.
Result<std::vector<std::string>> command_for(const Entry& entry, const std::vector<std::string>& files);

/// The file name of the program that a command runs; for an interpreter, that of its script.
std::string program_in(const std::vector<std::string>& command);

}  // namespace offstage::desktop
