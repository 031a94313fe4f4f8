#pragma once

#include "tests/e2e/setups/form.hpp"

namespace offstage::test {

/// A headless compositor with XWayland. Its home and buses are those of `host`, whose X server is not used.
class Wayland {
 public:
  /// `sway` or `mutter`.
  explicit Wayland(std::string_view compositor);

  /// Runs a program there, which must succeed, and gives its output.
  std::string run(std::vector<std::string> command);

  /// What a program there has in its environment.
  Variables variables;

 private:
  posix::TempFolder runtime_ = must(posix::TempFolder::make("offstage-wayland", "/tmp"));

 public:
  Display host;
};

}  // namespace offstage::test
