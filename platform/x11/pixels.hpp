#pragma once

#include "messages/model/image.hpp"
#include "platform/x11/windows.hpp"

namespace offstage::x11 {

/// Copies pixels from the server through shared memory.
class Pixels {
 public:
  explicit Pixels(Connection& x) : x_{x} {}
  Pixels(const Pixels&) = delete;
  ~Pixels() { unmap(); }

  /// The client's own pixels with its open menus on top. Its frame must be redirected. A `spare` image of
  /// the same size saves the cost of fresh memory.
  Result<Image> of_window(const Client& client, xcb_window_t frame, const Deadline& deadline,
                          Image spare = {});

  Result<Image> of_screen(const Deadline& deadline);

 private:
  /// Copies the part of a drawable, which lies at `source` on the screen, that falls in the image at
  /// `target`.
  Result<bool> copy(xcb_drawable_t drawable, Rect source, Image& image, Rect target,
                    const Deadline& deadline);
  Result<> reserve(std::size_t size);
  void unmap();

  Connection& x_;
  std::uint32_t segment_ = 0;
  std::span<char> memory_;
};

}  // namespace offstage::x11
