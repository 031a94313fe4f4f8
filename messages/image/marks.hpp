#pragma once

#include <span>

#include "messages/model/image.hpp"
#include "messages/model/target.hpp"

namespace offstage {

struct Mark {
  Ref ref;
  Rect box;
};

/// Outlines each box on a `bgrx` image, and writes its ref at the corner.
void draw_marks(Image& image, std::span<const Mark> marks);

}  // namespace offstage
