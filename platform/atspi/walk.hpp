#pragma once

#include "messages/model/tree.hpp"
#include "platform/atspi/node.hpp"

namespace offstage::atspi {

/// An element's node, preceded by its ancestors from the window down.
using Lineage = std::list<Node>;

/// The node that stands for the window itself.
Node window_node(const Source& source);

/// Finds an element by its key; `stale_ref` if it is gone, hidden or part of another window.
Result<Lineage> trace(const Source& source, const ElementKey& key, const Deadline& deadline);

/// Reads what a node holds into its children.
Result<Omitted> read_below(const Source& source, Node& node, const Query& query, const Deadline& deadline);

/// Reads the application's pop-ups, which are not below any window, into the window's children.
Result<> read_popups(const Source& source, Node& window, const Deadline& deadline);

}  // namespace offstage::atspi
