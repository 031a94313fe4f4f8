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

  /// `bgrx` pixels that lie in the shared memory, and so last until the next call.
  struct View {
    std::string_view bytes;
    int width = 0;
    int height = 0;
  };

  /// The client's own pixels with its open menus on top. Its frame must be redirected.
  Result<View> view_window(const Client& client, xcb_window_t frame, const Deadline& deadline);
  Result<View> view_screen(const Deadline& deadline);

  /// The same, to keep.
  Result<Image> of_window(const Client& client, xcb_window_t frame, const Deadline& deadline);
  Result<Image> of_screen(const Deadline& deadline);

 private:
  /// Copies the part of a drawable, which lies at `source` on the screen, that falls in the view at `target`.
  Result<bool> copy(xcb_drawable_t drawable, Rect source, Rect target, const Deadline& deadline);
  /// Makes room for a view of this size, and after it for a part on its way in.
  Result<View> reserve(Rect size);
  void unmap();

  Connection& x_;
  std::uint32_t segment_ = 0;
  std::span<char> memory_;
};

}  // namespace offstage::x11
