#pragma once

#include "platform/atspi/node.hpp"

// These queue their calls on the source's bus. The source and the node must stay until it is finished.

namespace offstage::atspi {

/// Of a longer text, this many characters around the caret are read.
inline constexpr int longest_text = 100'000;

/// Reads the node's role, states and box, and then calls `then`.
void ask_outline(const Source& source, Node& node, std::function<void()> then);

/// Reads the name, and whatever else goes with the role, of a node whose outline is known. Calls `then` once
/// it has the node's own name.
void ask_details(const Source& source, Node& node, std::function<void()> then = {});

/// Works out where a node is from its outline and its parent.
void locate(const Source& source, Node& node);

}  // namespace offstage::atspi
