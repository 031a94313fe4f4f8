#pragma once

#include <functional>

#include "messages/model/error.hpp"
#include "messages/model/image.hpp"

namespace offstage {

/// Gives an image in another format. It is called from several threads.
using ImageCodec = std::function<Result<Image>(Image, ImageFormat)>;

}  // namespace offstage
