#pragma once

#include <cstdint>
#include <string>

namespace offstage {

enum class ImageFormat : std::uint8_t {
  /// Four bytes a pixel in the order blue, green, red, unused, with no padding between rows.
  bgrx,
  jpeg,
  png,
};

struct Image {
  ImageFormat format = ImageFormat::bgrx;
  int width = 0;
  int height = 0;
  std::string bytes;
};

}  // namespace offstage
