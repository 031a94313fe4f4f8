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

Result<bool> set_number(const Source& source, const Node& node, double number, const Deadline& deadline);

}  // namespace offstage::atspi
