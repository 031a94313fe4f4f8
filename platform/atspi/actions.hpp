#pragma once

#include "platform/atspi/node.hpp"

// Each gives false if the toolkit did not take the request, which then had no effect.

namespace offstage::atspi {

/// Runs the node's action that stands for a click. It does not wait for a dialog that this opens.
Result<bool> activate(const Source& source, const Node& node, const Deadline& deadline);

Result<bool> take_focus(const Source& source, const Node& node, const Deadline& deadline);

/// Selects the node among its parent's children.
Result<bool> select_in(const Source& source, const Object& container, const Node& node,
                       const Deadline& deadline);

Result<bool> set_text(const Source& source, const Node& node, const std::string& words,
                      const Deadline& deadline);

/// Puts the words at the caret, in place of what is selected.
Result<bool> insert_text(const Source& source, const Node& node, const std::string& words,
                         const Deadline& deadline);

/// Offsets into a text, in the toolkit's units.
struct Stretch {
  int start = 0;
  int end = 0;

  bool operator==(const Stretch&) const = default;
  bool empty() const { return start == end; }
};

Result<Stretch> selection_of(const Source& source, const Node& node, const Deadline& deadline);

/// Where the phrase first stands in the node's text.
Result<Stretch> find_phrase(const Source& source, const Node& node, const std::string& phrase,
                            const Deadline& deadline);

/// It gives true once the application says that this is what is selected.
Result<bool> select_text(const Source& source, const Node& node, Stretch stretch, const Deadline& deadline);

Result<bool> set_number(const Source& source, const Node& node, double number, const Deadline& deadline);

}  // namespace offstage::atspi
