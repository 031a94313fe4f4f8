#pragma once

#include <string>

#include "messages/model/geometry.hpp"

namespace offstage {

/// A line of text that was recognised in an image.
struct TextLine {
  std::string text;
  Rect box;
};

}  // namespace offstage
