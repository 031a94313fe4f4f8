#pragma once

#include <memory>

#include "platform/ports/surface.hpp"
#include "platform/posix/backend.hpp"

namespace offstage::desktop {

/// The hidden display on which `offstage exec` runs programs. Every session sees it. It starts at the first
/// program and stays, so that the next build of that program starts at once. For any thread.
class ExecDesktop {
 public:
  explicit ExecDesktop(posix::Backend backend);

  /// The environment for a program, made from that of whoever runs it.
  Result<Environment> environment_for(const Environment& persons, const Deadline& deadline) const;

  /// Attaching fails with `no_window` until a program has been run.
  std::unique_ptr<Surface> make_surface() const;

  struct Shared;

 private:
  std::shared_ptr<Shared> shared_;
};

}  // namespace offstage::desktop
