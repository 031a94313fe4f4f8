#pragma once

#include <atomic>

#include "platform/desktop/launcher.hpp"
#include "platform/desktop/pixel_text.hpp"
#include "platform/desktop/seat.hpp"
#include "platform/ports/surface.hpp"
#include "platform/posix/backend.hpp"

namespace offstage::desktop {

/// What the handles of one visit share.
struct Stage {
  SurfaceKind kind = SurfaceKind::desktop;
  /// That of the applications here, which names the display and the bus.
  Environment environment;
  /// On a private desktop: the environment that names the person's own.
  Environment persons;
  /// Unset for a look that may change nothing.
  SettingsSource settings;
  std::unique_ptr<PixelText> pixel_text;
  std::shared_ptr<Launcher> launcher;
  std::shared_ptr<Seat> seat;
  /// Counts what has been sent, so that the reader knows when to expect an effect.
  std::atomic<unsigned> inputs_sent = 0;
  /// The window that has been told that it has the focus.
  std::atomic<xcb_window_t> suggested = 0;
  /// After an item of a closed menu is activated, GTK 3 reports no focus until the window next gains it.
  std::atomic<xcb_window_t> focus_in_doubt = 0;
  /// A Wayland desktop may have no X server.
  std::atomic<bool> has_x = false;
  std::atomic<bool> ended = false;
};

/// Connects a reader, an input and a capture, each on its own.
Result<Handles> open_handles(const std::shared_ptr<Stage>& stage, const posix::Backend& backend,
                             const Deadline& deadline);

}  // namespace offstage::desktop
