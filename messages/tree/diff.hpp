#pragma once

#include <string>
#include <unordered_set>
#include <vector>

#include "messages/model/tree.hpp"
#include "messages/tree/refs.hpp"

namespace offstage {

/// One element's difference between two trees, into which it points. An added element has no `before`, and a
/// removed one no `after`.
struct Change {
  const Element* before = nullptr;
  const Element* after = nullptr;

  const Element& element() const { return after != nullptr ? *after : *before; }
};

/// How two views of a window differ. Focus and highlights are no difference, nor is an element that was
/// rebuilt just as it was.
struct Diff {
  std::vector<Change> changes;
  bool title = false;
  bool address = false;
  bool size = false;
  /// Elements that are in both views stand in another order.
  bool reordered = false;
  /// Elements lie elsewhere, or a scroll bar has moved. Only a scroll or a drag counts this as a change.
  bool moved = false;
  /// A view was cut short, so what only one of them has is not among the changes.
  bool partial = false;

  /// Whether anything but single elements has changed.
  bool beyond_elements() const { return title || address || size || reordered; }
  bool any() const { return beyond_elements() || !changes.empty(); }
};

using KeySet = std::unordered_set<ElementKey>;

Diff diff(const Tree& before, const Tree& after, const KeySet& ignored = {});

/// A line for each difference, or the new view where that says it better. Each line starts with a newline.
std::string render(const Diff& diff, const Tree& after, Refs& refs);

}  // namespace offstage
