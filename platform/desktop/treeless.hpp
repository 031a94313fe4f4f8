#pragma once

#include "platform/desktop/desk.hpp"

// Windows, and parts of them, that give no accessibility tree.

namespace offstage::desktop {

/// Why the window's application has no tree, and what would give it one.
std::string advice_for(const Target& target);

/// Adds the words in the tree's drawn area, if the query asks for them, or else says why they cannot be read.
Result<> add_drawn_text(Desk& desk, const Target& target, const Query& query, Tree& tree,
                        const Deadline& deadline);

/// An element that was read from the window's pixels, if it is still there.
Result<Element> find_drawn(Desk& desk, const Target& target, const ElementKey& key, const Deadline& deadline);

bool is_aimed_at_pixels(const Aim& aim);

/// Aims at the positions of the elements that were read from pixels, and takes them out of the subject.
void aim_by_position(Intent& intent, Subject& subject);

}  // namespace offstage::desktop
