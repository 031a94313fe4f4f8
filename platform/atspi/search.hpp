#pragma once

#include "platform/atspi/node.hpp"

// Searches among nodes that have been read. Each gives null if there is none.

namespace offstage::atspi {

/// The last node in reading order that is in view and passes the test, which is the innermost and the
/// topmost.
const Node* last_shown(const Node& node, const std::function<bool(const Node&)>& test);

/// What a click at the point would reach.
const Node* node_at(const Node& root, Point point);

bool is_in_popup(const Node* node);

}  // namespace offstage::atspi
