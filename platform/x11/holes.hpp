#pragma once

#include "platform/x11/windows.hpp"

namespace offstage::x11 {

/// Openings in the input shapes of the windows that cover another. They let the pointer through and change
/// nothing that can be seen. All of it must happen within one grab of the server.
class Holes {
 public:
  static Result<Holes> plan(Connection& x, xcb_window_t window, Rect area, const Deadline& deadline);

  void open() const;
  void close() const;

 private:
  struct Cover {
    xcb_window_t id = 0;
    xcb_rectangle_t hole{};
    /// Nothing if it had no input shape of its own.
    std::optional<std::vector<xcb_rectangle_t>> shape;
    xcb_rectangle_t whole{};
  };

  explicit Holes(Connection& x) : x_{&x} {}
  void reshape(xcb_window_t window, std::uint8_t operation,
               std::span<const xcb_rectangle_t> rectangles) const;

  Connection* x_;
  std::vector<Cover> covers_;
};

}  // namespace offstage::x11
