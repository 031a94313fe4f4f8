#pragma once

#include "messages/model/geometry.hpp"
#include "platform/ports/image_codec.hpp"

namespace offstage::image {

/// An `ImageCodec`.
Result<Image> convert(Image image, ImageFormat format);

/// An encoded image as JSON carries it.
std::string base64(const std::string& bytes);
std::string from_base64(const std::string& text);

/// From `bgrx`.
Result<Image> to_jpeg(const Image& pixels, int quality);

/// Puts `area` of some `bgrx` pixels, `width` to a row, into `small`, with no side longer than `size`. The
/// memory of `small` is used again.
void shrink(std::string_view pixels, int width, Rect area, int size, Image& small);

/// See `Ports::encode_frame`.
Result<Image> encode_frame(const Image& image, int size);

}  // namespace offstage::image
