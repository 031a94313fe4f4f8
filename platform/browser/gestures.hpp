#pragma once

#include "platform/browser/reading.hpp"

// Input events, which pages see as trusted.

namespace offstage::browser {

std::vector<Command> key_press(const Keys& keys);

/// Types with real keys, in batches between which it can be stopped.
Result<> type_text(const Page& page, std::string_view text);

/// Moves the pointer to `spot`, and for a verb other than `hover` presses there.
std::vector<Command> pointer_gesture(Verb verb, Spot spot, const Keys& held = {});

Command wheel_turn(Spot spot, bool sideways, double distance);

/// Drags with the pointer, and carries on as HTML's drag and drop if the page starts that.
Result<> drag(const Page& page, Spot from, const Aim& to, const Keys& held);

/// Where the pointer reaches a target, which is scrolled into view if it must be.
Result<Spot> spot_of(const Page& page, const Aim& aim);

}  // namespace offstage::browser
