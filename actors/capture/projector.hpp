#pragma once

#include <optional>
#include <thread>

#include "platform/ports/ports.hpp"

namespace offstage {

/// What a live view shows.
struct Scene {
  std::shared_ptr<Capture> capture;
  Window window;
  /// All the windows of its display, not just this one.
  bool whole = false;
};

/// Sends a session's viewers its live frames. That takes a thread of its own, which runs only while someone
/// watches and shares nothing, so no method here waits and no viewer can delay a screenshot.
class Projector {
 public:
  explicit Projector(SharedPorts ports) : ports_{std::move(ports)} {}

  void add(Viewer viewer);
  void show(Scene scene);

 private:
  void restart();

  SharedPorts ports_;
  std::vector<Viewer> viewers_;
  std::optional<Scene> scene_;
  std::jthread thread_;
};

}  // namespace offstage
