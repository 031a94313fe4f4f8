#include <algorithm>

#include <libyuv/scale_argb.h>

#include "platform/image/codec.hpp"

namespace offstage::image {

void shrink(std::string_view pixels, int width, Rect area, int size, Image& small) {
  constexpr int pixel_bytes = 4;
  const int longest = std::max({area.width, area.height, size});
  small.format = ImageFormat::bgrx;
  small.width = std::max(1, area.width * size / longest);
  small.height = std::max(1, area.height * size / longest);
  small.bytes.resize(std::size_t{pixel_bytes} * small.width * small.height);
  pixels.remove_prefix(pixel_bytes * (static_cast<std::size_t>(area.y) * width + area.x));
  libyuv::ARGBScale(reinterpret_cast<const std::uint8_t*>(pixels.data()), width * pixel_bytes, area.width,
                    area.height, reinterpret_cast<std::uint8_t*>(small.bytes.data()),
                    small.width * pixel_bytes, small.width, small.height, libyuv::kFilterBox);
}

Result<Image> encode_frame(const Image& image, int size) {
  constexpr int quality = 75;
  if (image.format != ImageFormat::bgrx) return convert(image, ImageFormat::jpeg);
  if (std::max(image.width, image.height) <= size) return to_jpeg(image, quality);
  Image small;
  shrink(image.bytes, image.width, {0, 0, image.width, image.height}, size, small);
  return to_jpeg(small, quality);
}

}  // namespace offstage::image
