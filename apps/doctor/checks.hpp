#pragma once

#include <vector>

#include "messages/model/deadline.hpp"
#include "messages/settings/settings.hpp"
#include "platform/posix/backend.hpp"

namespace offstage::doctor {

struct Finding {
  enum class State : std::uint8_t {
    ok,
    /// Something is not available, which may be what the person wants.
    off,
    broken,
  };

  std::string check;
  State state = State::ok;
  std::string detail;
  std::string fix;
};

using Findings = std::vector<Finding>;

/// The machine as a command that is run here would find it.
struct Patient {
  Environment environment;
  posix::Backend backend;
  /// The defaults, if the file is broken.
  Settings settings;
};

// In own_parts.cpp
Findings check_own_parts(const Patient& patient);

// In trials.cpp. Each starts the real thing, as only that finds every cause.
Findings try_browser(const Patient& patient);
Findings try_private_desktop(const Patient& patient);
Findings try_text_recognition(const Patient& patient);
Findings try_model(const Patient& patient);

// In desktop.cpp. It changes nothing there.
Findings check_desktop(const Patient& patient);

}  // namespace offstage::doctor
