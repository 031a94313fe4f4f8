#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "messages/model/element.hpp"

namespace offstage {

/// The family relations in a tree's list of elements, by index.
class Structure {
 public:
  static constexpr auto none = static_cast<std::size_t>(-1);

  explicit Structure(std::span<const Element> elements);

  /// `none` for an element at the top.
  std::size_t parent(std::size_t index) const { return parents_[index]; }
  /// One past the element's last descendant.
  std::size_t end(std::size_t index) const { return ends_[index]; }

 private:
  std::vector<std::size_t> parents_;
  std::vector<std::size_t> ends_;
};

/// Which elements tell a reader something: controls, what has words, and meaningful containers of those. Text
/// that only repeats the name of its parent, or of the control that it labels, does not.
std::vector<bool> informative(std::span<const Element> elements, const Structure& structure);

}  // namespace offstage
