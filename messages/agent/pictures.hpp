#pragma once

#include <cstddef>
#include <string_view>

#include "messages/agent/chat.hpp"

namespace offstage::agent {

/// Keeps a conversation's images within what the APIs take in one request. The history is never rewritten,
/// so it is the new image that is left out.
class Pictures {
 public:
  /// Replaces each image that does not fit with a note. Gives whether any is left.
  bool admit(Turn& turn);

  /// The model takes no more.
  void refuse_all() { refused_ = true; }

 private:
  /// Empty if the image fits, and then it is counted.
  std::string_view objection_to(const Image& image);

  bool refused_ = false;
  int count_ = 0;
  int longest_side_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace offstage::agent
