#pragma once

#include "tests/e2e/desktop/probe.hpp"
#include "tests/support/offstage.hpp"

namespace offstage::test {

/// The whole product, with every permission, working on a probe on the person's desktop.
class Agent {
 public:
  Agent(Display& display, const ProbeKind& kind, DesktopMode mode = DesktopMode::background);

  /// The arguments that aim an action at one of the probe's parts, or with no part at its window.
  Json target(const std::string& part) const;

  /// Approves whatever the gate asks about, as it does for a terminal.
  Json call(const std::string& tool, Json arguments, const std::string& part = {});

  /// Waits for a part to be in the window's tree, which it is not at once in a browser.
  void await(const std::string& part);

  Offstage offstage;
  std::string window;

 private:
  const ProbeKind& kind_;
  std::optional<Running> approver_;
};

}  // namespace offstage::test
