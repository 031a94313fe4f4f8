#include "platform/x11/batches.hpp"

#include <algorithm>
#include <thread>

#include <xcb/xinput.h>

#include "platform/x11/addressed.hpp"
#include "platform/x11/collision.hpp"
#include "platform/x11/fake_input.hpp"
#include "platform/x11/holes.hpp"

namespace offstage::x11 {
namespace {

using Kind = Gesture::Step::Kind;

constexpr std::uint32_t pointer_events = XCB_INPUT_XI_EVENT_MASK_BUTTON_PRESS;
/// A grab that swallows presses also asks for their raw events. See `Collision`.
constexpr std::uint32_t swallowed_events = pointer_events | XCB_INPUT_XI_EVENT_MASK_RAW_BUTTON_PRESS;
constexpr std::uint32_t key_events = XCB_INPUT_XI_EVENT_MASK_KEY_PRESS;

/// Holds the server, and marks on the root where the batch starts and ends, so that those who watch for the
/// person can tell its input from theirs.
class Batch {
 public:
  explicit Batch(Connection& x) : x_{x} {
    xcb_grab_server(x_.get());
    xcb_change_property(x_.get(), XCB_PROP_MODE_REPLACE, x_.root(), x_.atom("_OFFSTAGE_BATCH"),
                        XCB_ATOM_CARDINAL, 32, 0, nullptr);
  }
  Batch(const Batch&) = delete;
  ~Batch() {
    xcb_delete_property(x_.get(), x_.root(), x_.atom("_OFFSTAGE_BATCH"));
    xcb_ungrab_server(x_.get());
    xcb_flush(x_.get());
  }

 private:
  Connection& x_;
};

xcb_input_xi_grab_device_cookie_t grab(Connection& x, std::uint16_t device, xcb_window_t window,
                                       std::uint8_t mode = XCB_INPUT_GRAB_MODE_22_ASYNC,
                                       xcb_timestamp_t time = XCB_CURRENT_TIME) {
  const std::uint32_t* events = mode == XCB_INPUT_GRAB_MODE_22_SYNC ? &pointer_events : &swallowed_events;
  if (device != core_pointer) events = &key_events;
  return xcb_input_xi_grab_device(x.get(), window, time, XCB_NONE, device, mode, XCB_INPUT_GRAB_MODE_22_ASYNC,
                                  0, 1, events);
}

void ungrab(Connection& x, std::uint16_t device) {
  xcb_input_xi_ungrab_device(x.get(), XCB_CURRENT_TIME, device);
}

/// A replayed press skips the passive grabs on and above the window that it was grabbed on. Those are the
/// window manager's click-to-focus, and every global shortcut.
void press_past_grabs(Connection& x, std::uint16_t device, xcb_window_t window,
                      const std::function<void()>& press) {
  const auto allow = [&](std::uint8_t mode) {
    xcb_input_xi_allow_events(x.get(), XCB_CURRENT_TIME, device, mode, 0, XCB_NONE);
  };
  xcb_discard_reply(x.get(), grab(x, device, window, XCB_INPUT_GRAB_MODE_22_SYNC).sequence);
  allow(XCB_INPUT_EVENT_MODE_SYNC_DEVICE);
  press();
  allow(XCB_INPUT_EVENT_MODE_REPLAY_DEVICE);
  ungrab(x, device);
}

/// Moves the pointer into a window under a grab. Window managers ignore the crossings that grabs make, which
/// defeats focus-follows-mouse.
void slip_into(Connection& x, xcb_window_t window, Point point) {
  xcb_discard_reply(x.get(), grab(x, core_pointer, window).sequence);
  fake_step(x, {Kind::move, point});
  ungrab(x, core_pointer);
}

Result<Point> pointer_position(Connection& x, const Deadline& deadline) {
  TRY(const auto pointer, x.reply<xcb_query_pointer_reply_t>(xcb_query_pointer(x.get(), x.root()), deadline));
  return Point{pointer->root_x, pointer->root_y};
}

bool holds_anything(const xcb_input_xi_query_pointer_reply_t& state) {
  const std::span buttons{xcb_input_xi_query_pointer_buttons(&state), state.buttons_len};
  return state.mods.base != 0 || state.mods.latched != 0 || std::ranges::any_of(buttons, std::identity{});
}

/// Grabs the pointer if it is free and still at `home`. Holding the server does not hold back hardware, and a
/// press of the person's from here on would otherwise draw the whole batch into their window. The grab
/// swallows it instead, until it is given back.
Result<bool> seize_pointer(Connection& x, xcb_window_t window, Point home, const Deadline& deadline) {
  constexpr int fraction_bits = 16;
  const auto grabbing = grab(x, core_pointer, window);
  const auto asking = xcb_input_xi_query_pointer(x.get(), x.root(), core_pointer);
  TRY(const auto grabbed, x.reply<xcb_input_xi_grab_device_reply_t>(grabbing, deadline));
  TRY(const auto state, x.reply<xcb_input_xi_query_pointer_reply_t>(asking, deadline));
  const bool seized = grabbed && grabbed->status == XCB_GRAB_STATUS_SUCCESS && state &&
                      !holds_anything(*state) &&
                      Point{state->root_x >> fraction_bits, state->root_y >> fraction_bits} == home;
  if (!seized) ungrab(x, core_pointer);
  return seized;
}

Rect path_of(const Gesture& gesture) {
  const auto [left, right] =
      std::ranges::minmax(gesture.steps, {}, [](const auto& step) { return step.at.x; });
  const auto [top, bottom] =
      std::ranges::minmax(gesture.steps, {}, [](const auto& step) { return step.at.y; });
  return {left.at.x, top.at.y, right.at.x - left.at.x + 1, bottom.at.y - top.at.y + 1};
}

/// Modifiers are given as locks, so that no key is ever held.
void make_gesture(Connection& x, const Gesture& gesture, Locks usual, xcb_window_t window) {
  if (gesture.modifiers != 0) set_locks(x, {gesture.modifiers, usual.group});
  for (const auto& step : gesture.steps) {
    const auto send = [&] { fake_step(x, step); };
    step.kind == Kind::press ? press_past_grabs(x, core_pointer, window, send) : send();
  }
  if (gesture.modifiers != 0) set_locks(x, usual);
}

void type_strokes(Connection& x, std::span<const Stroke> strokes, Locks usual, xcb_window_t shield) {
  // The first XTEST key after the person's own makes applications reload the keyboard's state, and Qt would
  // lose the locks set just before. Releasing a key that is not down gets that over with.
  fake_key(x, xcb_get_setup(x.get())->min_keycode, false);
  Locks now = usual;
  const auto change_to = [&](Locks wanted) {
    if (wanted != now) set_locks(x, now = wanted);
  };
  for (const Stroke& stroke : strokes) {
    change_to({stroke.modifiers, stroke.group});
    const auto press = [&] { fake_key(x, stroke.key, true); };
    shield == XCB_NONE ? press() : press_past_grabs(x, core_keyboard, shield, press);
    fake_key(x, stroke.key, false);
  }
  change_to(usual);
}

Result<bool> go_and_return(Connection& x, const Client& client, const Gesture& gesture,
                           const Deadline& deadline) {
  const Point start = gesture.steps.front().at;
  const Batch batch{x};
  TRY(const auto now, describe(x, {&client.id, 1}, deadline));
  if (now.empty() || now.front().bounds != client.bounds || !now.front().viewable) {
    return fail(ErrorCode::window_changed, "the window has just moved; read it again");
  }
  TRY(const auto target, innermost_at(x, client.id, start, deadline));
  TRY(const Holes holes, Holes::plan(x, client.id, path_of(gesture), deadline));
  TRY(const Locks locks, current_locks(x, deadline));
  TRY(const Point home, pointer_position(x, deadline));
  TRY(const auto theirs, innermost_at(x, x.root(), home, deadline));
  TRY(const bool held, is_anything_held(x, gesture.modifiers != 0, deadline));
  TRY(const bool seized, held ? false : seize_pointer(x, target.first, home, deadline));
  if (!seized) return false;

  holes.open();
  slip_into(x, target.first, start);
  make_gesture(x, gesture, locks, client.id);
  xcb_discard_reply(x.get(), grab(x, core_pointer, theirs.first).sequence);
  holes.close();
  slip_into(x, theirs.first, home);
  fake_step(x, {Kind::move, home});
  return true;
}

}  // namespace

Result<bool> is_anything_held(Connection& x, bool any_key, const Deadline& deadline) {
  const auto keys = xcb_query_keymap(x.get());
  const auto pointer = xcb_input_xi_query_pointer(x.get(), x.root(), core_pointer);
  TRY(const auto down, x.reply<xcb_query_keymap_reply_t>(keys, deadline));
  TRY(const auto state, x.reply<xcb_input_xi_query_pointer_reply_t>(pointer, deadline));
  return !state || holds_anything(*state) || (any_key && std::ranges::any_of(down->keys, std::identity{}));
}

Result<bool> is_grabbed(Connection& x, std::uint16_t device, const Deadline& deadline) {
  // The server looks for another's grab before it refuses a time that has not come, so this takes nothing.
  constexpr xcb_timestamp_t an_hour = 3'600'000;
  const auto cookie = grab(x, device, x.root(), XCB_INPUT_GRAB_MODE_22_ASYNC, server_time() + an_hour);
  ungrab(x, device);
  TRY(const auto answer, x.reply<xcb_input_xi_grab_device_reply_t>(cookie, deadline));
  return answer && answer->status == XCB_GRAB_STATUS_ALREADY_GRABBED;
}

Result<bool> borrow_pointer(Connection& x, const Client& client, const Gesture& gesture,
                            const Deadline& deadline) {
  TRY(const bool sent, go_and_return(x, client, gesture, deadline));
  TRY(const Collision collision, Collision::find(x, deadline));
  ENSURE(collision.give_back(x, deadline));
  return sent && !collision.cancelled_presses();
}

Result<bool> with_pointer_paused(Connection& x, const std::function<Result<>()>& work,
                                 const Deadline& deadline) {
  TRY(const Point home, pointer_position(x, deadline));
  TRY(const auto theirs, innermost_at(x, x.root(), home, deadline));
  const auto cookie = grab(x, core_pointer, theirs.first, XCB_INPUT_GRAB_MODE_22_SYNC);
  auto done = x.reply<xcb_input_xi_grab_device_reply_t>(cookie, deadline).and_then([&](const auto& grabbed) {
    if (!grabbed || grabbed->status != XCB_GRAB_STATUS_SUCCESS) return Result<bool>{false};
    return work().map([] { return true; });
  });
  ungrab(x, core_pointer);
  xcb_flush(x.get());
  return done;
}

Result<bool> lend_focus(Connection& x, const Client& client, std::span<const Stroke> strokes,
                        const Deadline& deadline) {
  const Batch batch{x};
  TRY(const Locks locks, current_locks(x, deadline));
  TRY(const auto focus, x.reply<xcb_get_input_focus_reply_t>(xcb_get_input_focus(x.get()), deadline));
  TRY(const bool held, is_anything_held(x, true, deadline));
  TRY(const bool grabbed, is_grabbed(x, core_keyboard, deadline));
  if (held || grabbed) return false;
  // A window that cannot be seen cannot take the focus, and the keys would go to the person's.
  TRY(const auto now, describe(x, {&client.id, 1}, deadline));
  if (now.empty() || !now.front().viewable)
    return fail(ErrorCode::window_changed, "the window has just been closed or hidden");

  const bool has_focus = same_maker(x, focus->focus, client.id) && active_window(x, deadline) == client.id;
  if (!has_focus) xcb_set_input_focus(x.get(), XCB_INPUT_FOCUS_PARENT, client.id, XCB_CURRENT_TIME);
  type_strokes(x, strokes, locks, client.id);
  if (!has_focus) xcb_set_input_focus(x.get(), focus->revert_to, focus->focus, XCB_CURRENT_TIME);
  return true;
}

Result<bool> use_pointer(Connection& x, const Client& client, const Gesture& gesture,
                         const Deadline& deadline) {
  const Batch batch{x};
  TRY(const Locks locks, current_locks(x, deadline));
  TRY(const bool held, is_anything_held(x, false, deadline));
  if (held) return false;
  make_gesture(x, gesture, locks, client.id);
  return true;
}

Result<bool> drag_slowly(Connection& x, const Gesture& gesture, const Deadline& deadline) {
  constexpr Duration pace{25};
  TRY(const Locks locks, current_locks(x, deadline));
  TRY(const bool held, is_anything_held(x, false, deadline));
  if (held) return false;
  if (gesture.modifiers != 0) set_locks(x, {gesture.modifiers, locks.group});
  for (const auto& step : gesture.steps) {
    if (step.kind == Kind::release) std::this_thread::sleep_for(4 * pace);
    fake_step(x, step);
    xcb_flush(x.get());
    if (step.kind != Kind::release) std::this_thread::sleep_for(pace);
  }
  if (gesture.modifiers != 0) set_locks(x, locks);
  return true;
}

Result<bool> type_to_grab(Connection& x, std::span<const Stroke> strokes, const Deadline& deadline) {
  const Batch batch{x};
  TRY(const Locks locks, current_locks(x, deadline));
  TRY(const bool grabbed, is_grabbed(x, core_keyboard, deadline));
  if (grabbed) type_strokes(x, strokes, locks, XCB_NONE);
  return grabbed;
}

Result<bool> use_keyboard(Connection& x, std::span<const Stroke> strokes, const Deadline& deadline) {
  const Batch batch{x};
  TRY(const Locks locks, current_locks(x, deadline));
  TRY(const bool held, is_anything_held(x, true, deadline));
  if (!held) type_strokes(x, strokes, locks, XCB_NONE);
  return !held;
}

}  // namespace offstage::x11
