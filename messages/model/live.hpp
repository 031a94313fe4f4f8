#pragma once

#include <functional>
#include <memory>
#include <stop_token>

#include "messages/model/geometry.hpp"
#include "messages/model/image.hpp"

namespace offstage {

/// One frame of a live view.
struct Picture {
  Image image;
  /// What it shows, in the pixels of the window or screen. The image may be smaller.
  Rect area;
  /// In place of an image: why there is none.
  std::string notice;
};

/// Someone who watches a session.
struct Viewer {
  /// The longest side that it can use, in pixels.
  int size = 0;
  /// Fires when it stops watching.
  std::stop_token gone;
  /// Takes a JPEG or a notice. It is called from another thread, and must not block.
  std::function<void(std::shared_ptr<const Picture>)> show;
};

}  // namespace offstage
