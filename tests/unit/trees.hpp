#pragma once

#include <rapidcheck.h>

#include "messages/model/tree.hpp"
#include "tests/support/catch.hpp"

namespace offstage::test {

/// Gives each element a key from its place in the list, unless it has one.
inline Tree tree_of(std::vector<Element> elements) {
  for (std::size_t index = 0; index < elements.size(); ++index) {
    if (elements[index].key.text.empty()) elements[index].key.text = std::to_string(index);
  }
  return {{.id = {1, 2}, .surface = SurfaceKind::private_, .app = {"App"}, .title = "Title"},
          std::move(elements)};
}

inline Element at(int depth, Role role, std::string name = "", std::string value = "", States states = {}) {
  return {{}, depth, role, std::move(name), std::move(value), states};
}

/// Inside a property: any tree, with any bytes for its texts.
inline Tree any_tree() {
  std::vector<Element> elements(*rc::gen::inRange<std::size_t>(0, 300));
  int depth = -1;
  for (Element& element : elements) {
    depth = *rc::gen::resize(100, rc::gen::inRange(0, depth + 2));
    const auto role =
        static_cast<Role>(*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, enum_names<Role>.size())));
    element = at(depth, role, *rc::gen::scale(0.3, rc::gen::arbitrary<std::string>()),
                 *rc::gen::scale(0.1, rc::gen::arbitrary<std::string>()));
  }
  return tree_of(std::move(elements));
}

}  // namespace offstage::test
