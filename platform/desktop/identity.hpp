#pragma once

#include "platform/atspi/node.hpp"
#include "platform/desktop/entries.hpp"

namespace offstage::desktop {

using atspi::Toolkit;

/// What the system knows of a process. None of it comes from a window, which can say anything.
struct Identity {
  App app;
  Toolkit toolkit = Toolkit::other;
  /// Its locale's language, such as `de`.
  std::string language;
};

/// `started_as` is the entry that Offstage started it from, if it did. That counts only when no entry names
/// the program itself, as one application can start another.
App app_of(int pid, const std::vector<Entry>& entries, const std::string& started_as,
           const Variables& variables);

Toolkit toolkit_of(int pid);

/// A variable that the process was started with; empty if it had none.
std::string variable_of(int pid, std::string_view name);

std::string language_of(int pid);

}  // namespace offstage::desktop
