#pragma once

#include "apps/client/link.hpp"
#include "messages/model/geometry.hpp"
#include "platform/x11/connection.hpp"
#include "tests/support/display.hpp"
#include "tests/support/offstage.hpp"

namespace offstage::test {

inline constexpr auto may_record = "[permissions]\naccessibility = true\nscreen_recording = true\n";

/// Windows of the test's own, each with a session on it. They are full of text, and show a number in black
/// and white blocks that survive scaling and JPEG.
class Easel {
 public:
  static constexpr Rect size{0, 0, 1280, 720};

  /// The sessions are named after the windows' indexes.
  Easel(Display& display, Offstage& offstage, int windows);

  /// Repaints every window, and waits until the server has done so.
  void paint(int number);

 private:
  std::unique_ptr<x11::Connection> x_;
  std::vector<xcb_window_t> windows_;
  xcb_gcontext_t pen_;
};

/// A client that watches sessions as the bar and the console do.
class Onlooker {
 public:
  struct Frame {
    std::string session;
    /// What the easel had painted; -1 for a notice.
    int number = -1;
    std::string notice;
  };

  explicit Onlooker(const Offstage& offstage);

  void watch(const std::string& session, int size);
  std::optional<Frame> next(Duration limit = std::chrono::seconds{30});

  /// Takes frames until one shows this number, and gives how many that took.
  int await_number(int number);

 private:
  client::Link link_;
};

}  // namespace offstage::test
