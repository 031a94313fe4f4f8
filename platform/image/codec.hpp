#pragma once

#include "platform/ports/image_codec.hpp"

namespace offstage::image {

/// An `ImageCodec`.
Result<Image> convert(Image image, ImageFormat format);

/// An encoded image as JSON carries it.
std::string base64(const std::string& bytes);
std::string from_base64(const std::string& text);

/// See `Ports::encode_frame`.
Result<Image> encode_frame(const Image& image, int size);

}  // namespace offstage::image
