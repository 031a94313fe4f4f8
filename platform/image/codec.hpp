#pragma once

#include "platform/ports/image_codec.hpp"

namespace offstage::image {

/// An `ImageCodec`.
Result<Image> convert(Image image, ImageFormat format);

}  // namespace offstage::image
