#pragma once

#include <string>
#include <vector>

#include "messages/model/geometry.hpp"

namespace offstage {

struct Word {
  std::string text;
  Rect box;
};

/// A line of text that was recognised in an image.
struct TextLine {
  std::string text;
  Rect box;
  std::vector<Word> words;
};

}  // namespace offstage
