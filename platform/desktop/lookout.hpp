#pragma once

#include <mutex>
#include <thread>

#include "platform/desktop/doorkeeper.hpp"

namespace offstage::desktop {

/// A thread that watches the person's display. It notes their input, and runs the doorkeeper.
class Lookout {
 public:
  explicit Lookout(std::unique_ptr<x11::Connection> x);

  Presence presence();
  Doorkeeper& doorkeeper() { return doorkeeper_; }

  /// Says that the next change of focus is the person's wish.
  void note_choice();

 private:
  void serve(const std::stop_token& stop);
  void notice(const xcb_generic_event_t& event);
  void note_input(const xcb_generic_event_t& event);

  std::unique_ptr<x11::Connection> x_;
  Doorkeeper doorkeeper_{*x_};
  bool in_batch_ = false;
  std::mutex mutex_;
  Presence presence_;
  std::jthread thread_;
};

}  // namespace offstage::desktop
