#pragma once

#include "platform/x11/windows.hpp"

namespace offstage::x11 {

/// A coloured line just inside a window's edge, which takes no input. It is the window's child, so it moves
/// with it and is covered with it.
class Outline {
 public:
  Outline(Connection& x, const Client& client);
  Outline(const Outline&) = delete;
  ~Outline();

  bool fits(const Client& client) const;

 private:
  Connection& x_;
  Client around_;
  xcb_window_t window_;
};

}  // namespace offstage::x11
