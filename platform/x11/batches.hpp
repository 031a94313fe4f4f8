#pragma once

#include "platform/x11/gesture.hpp"
#include "platform/x11/keymap.hpp"
#include "platform/x11/windows.hpp"

// Real input, a batch at a time. A batch holds the server, looks, and then makes one write that both sends
// the input and puts everything back. It never waits for an application. Each gives false, having sent
// nothing, if the person holds a key or a button, or if someone else has grabbed the device.

namespace offstage::x11 {

/// The most strokes, and the most turns of the wheel, that fit one write.
inline constexpr std::size_t strokes_in_a_batch = 64;
inline constexpr int notches_in_a_batch = 16;

/// Takes the pointer to a covered window and back, unseen by the window manager.
Result<bool> borrow_pointer(Connection& x, const Client& client, const Gesture& gesture,
                            const Deadline& deadline);

/// Drag and drop is a conversation between the source and the target, which needs time and a server that is
/// not held. The button is down meanwhile, so this is for a display that nobody else uses.
Result<bool> drag_slowly(Connection& x, const Gesture& gesture, const Deadline& deadline);

/// Keeps the pointer from other clients while `work` runs, which must be brief. What the person does with it
/// meanwhile is held back by the server, and arrives afterwards.
Result<bool> with_pointer_paused(Connection& x, const std::function<Result<>()>& work,
                                 const Deadline& deadline);

/// Gives a window the focus for the length of some strokes, which no global shortcut can take.
Result<bool> lend_focus(Connection& x, const Client& client, std::span<const Stroke> strokes,
                        const Deadline& deadline);

/// Uses the pointer as a person would, and leaves it there.
Result<bool> use_pointer(Connection& x, const Client& client, const Gesture& gesture,
                         const Deadline& deadline);

/// Types to whatever has the focus or a grab.
Result<bool> use_keyboard(Connection& x, std::span<const Stroke> strokes, const Deadline& deadline);

/// Types to the client that has grabbed the keyboard. False if none has.
Result<bool> type_to_grab(Connection& x, std::span<const Stroke> strokes, const Deadline& deadline);

/// Whether a client, such as one with an open menu, has grabbed the device.
Result<bool> is_grabbed(Connection& x, std::uint16_t device, const Deadline& deadline);

/// Whether a button or a modifier is down; with `any_key`, any other key too.
Result<bool> is_anything_held(Connection& x, bool any_key, const Deadline& deadline);

}  // namespace offstage::x11
