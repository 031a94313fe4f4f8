#pragma once

#include "platform/atspi/walk.hpp"

namespace offstage::atspi {

struct ScrollBar {
  Object object;
  double least = 0;
  double most = 0;
  double position = 0;
  /// Of the area that it scrolls, in the toolkit's pixels.
  double view_length = 0;

  Result<bool> move_to(const Source& source, double wanted, const Deadline& deadline) const;
};

/// The bar of the innermost area that holds the node, or is it, and has somewhere to scroll to.
Result<std::optional<ScrollBar>> find_scroll_bar(const Source& source, const Node* node, bool vertical,
                                                 const Deadline& deadline);

/// From 0 to 1, how far down its longest list of siblings the element or one of its ancestors comes.
Result<double> share_of_way_down(const Source& source, const Lineage& lineage, const Deadline& deadline);

}  // namespace offstage::atspi
