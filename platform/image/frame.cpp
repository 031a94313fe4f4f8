#include <algorithm>

#include <libyuv/scale_argb.h>

#include "platform/image/codec.hpp"

namespace offstage::image {

Result<Image> encode_frame(const Image& image, int size) {
  constexpr int pixel_bytes = 4;
  const int longest = std::max(image.width, image.height);
  if (image.format != ImageFormat::bgrx || longest <= size) return convert(image, ImageFormat::jpeg);

  Image small{ImageFormat::bgrx, std::max(1, image.width * size / longest),
              std::max(1, image.height * size / longest)};
  small.bytes.resize(std::size_t{pixel_bytes} * small.width * small.height);
  libyuv::ARGBScale(reinterpret_cast<const std::uint8_t*>(image.bytes.data()), image.width * pixel_bytes,
                    image.width, image.height, reinterpret_cast<std::uint8_t*>(small.bytes.data()),
                    small.width * pixel_bytes, small.width, small.height, libyuv::kFilterBox);
  return convert(std::move(small), ImageFormat::jpeg);
}

}  // namespace offstage::image
