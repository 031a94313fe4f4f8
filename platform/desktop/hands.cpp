#include "platform/desktop/hands.hpp"

#include <algorithm>

#include "platform/desktop/manners.hpp"
#include "platform/posix/wait.hpp"
#include "platform/x11/addressed.hpp"
#include "platform/x11/batches.hpp"
#include "platform/x11/fake_input.hpp"
#include "platform/x11/spare_keys.hpp"

namespace offstage::desktop {
namespace {

using namespace std::chrono_literals;

/// People stop the mouse just before they click, so a short rest is the worst moment to borrow it.
constexpr auto mouse_rest = 600ms;
constexpr auto idle_time = 1500ms;
constexpr auto turn_limit = 5s;
constexpr auto look_again = 10ms;
/// A batch that has begun is finished, even if the session is stopped.
constexpr auto batch_limit = 2s;
/// The longest that the person's pointer is paused for Chromium to work through a click.
constexpr auto pause_limit = 400ms;
/// What an application that cannot be pinged is given to read a new keyboard map.
constexpr auto map_reading_time = 300ms;

/// Tk has no tree, but its window has a second child only for a menu bar, which lies at the top.
Result<bool> is_on_tk_menu_bar(x11::Connection& x, const x11::Client& client, Point point,
                               const Deadline& deadline) {
  TRY(const auto tree, x.reply<xcb_query_tree_reply_t>(xcb_query_tree(x.get(), client.id), deadline));
  if (!tree || tree->children_len < 2) return false;
  int content_top = 0;
  for (const xcb_window_t child : std::span{xcb_query_tree_children(tree.get()), tree->children_len}) {
    TRY(const auto box, x.reply<xcb_get_geometry_reply_t>(xcb_get_geometry(x.get(), child), deadline));
    if (box) content_top = std::max<int>(content_top, box->y);
  }
  return point.y < client.bounds.y + content_top;
}

/// Chromium grabs the real pointer for the length of any click, and would swallow a press of the person's.
bool grabs_pointer(bool clicks, const Target& target) {
  return clicks && target.toolkit == Toolkit::chromium;
}

}  // namespace

/// Why the route cannot be used just now; empty if it can.
Result<std::string_view> Hands::obstacle(Route route, const Target& target, const Deadline& deadline) {
  if (desk_.stage().kind != SurfaceKind::desktop) return "";
  x11::Connection& x = desk_.x();
  const Presence person = desk_.stage().seat->presence();
  if (!desk_.in_background() && within(person.used_mouse, mouse_rest)) {
    return fail(ErrorCode::taken_over,
                "the person moved the mouse, which stops foreground work; ask before going on");
  }
  const auto last_input = std::max(person.used_mouse, person.used_keyboard);
  if (within(last_input, idle_time)) {
    TRY(const xcb_window_t active, x11::active_window(x, deadline));
    if (active == target.client.id) return "the person is working in this window";
  }
  if (route != Route::borrowed_pointer && route != Route::lent_focus && route != Route::direct_input)
    return "";
  const bool needs_keyboard = route != Route::borrowed_pointer;
  const auto unknown = route == Route::direct_input ? Clock::time_point{} : person.watched_since;
  if (within(std::max(person.used_mouse, unknown), mouse_rest)) return "the person keeps using the mouse";
  if (needs_keyboard && within(std::max(last_input, unknown), idle_time)) return "the person keeps typing";
  TRY(const bool held, x11::is_anything_held(x, needs_keyboard, deadline));
  return held ? "the person is holding a key or a button" : "";
}

Result<> Hands::await_turn(Route route, bool clicks, const Target& target, const Deadline& deadline) {
  if (route == Route::addressed_events && grabs_pointer(clicks, target)) route = Route::borrowed_pointer;
  const Deadline limit = deadline.within(turn_limit);
  for (;;) {
    TRY(const std::string_view reason, obstacle(route, target, deadline));
    if (reason.empty()) return {};
    if (Clock::now() + 2 * look_again > limit.at) {
      return refuse(fmt::format("{}, and this input would get in their way; try again later, or", reason));
    }
    ENSURE(posix::pause(look_again, limit));
  }
}

Result<> Hands::prepare(Route route, const Target& target, const Deadline& deadline) {
  ENSURE(desk_.watch().follow(target.client, deadline));
  if (route != Route::direct_input) {
    outline_.reset();
    // A window that is clicked while it believes it has no focus asks the window manager for it.
    return route == Route::lent_focus ? Result<>{} : desk_.suggest_focus(target, deadline);
  }
  if (desk_.stage().kind == SurfaceKind::desktop && !(outline_ && outline_->fits(target.client))) {
    outline_.emplace(desk_.x(), target.client);
  }
  return x11::activate(desk_.x(), target.client.id, deadline);
}

Result<> Hands::send(Route route, bool clicks, const Target& target, const Batch& batch,
                     const Deadline& deadline) {
  const Deadline limit = deadline.within(turn_limit);
  while (!limit.passed()) {
    ENSURE(await_turn(route, clicks, target, deadline));
    ENSURE(prepare(route, target, deadline));
    TRY(auto turn, desk_.stage().seat->take_turn(deadline));
    if (desk_.in_background()) desk_.stage().seat->claim(target.client.pid);
    TRY(const bool sent, batch(*turn.x, Deadline::after(batch_limit)));
    if (sent) {
      ++batches_;
      return turn.x->sync(Deadline::after(batch_limit));
    }
    turn.lock.unlock();
    ENSURE(posix::pause(look_again, limit));
  }
  return refuse(
      "a menu, a drag or a locked screen is holding the keyboard or the mouse; try again later, or");
}

Result<> Hands::point(Route route, const Target& target, x11::Gesture gesture, const Deadline& deadline) {
  const x11::Client& client = target.client;
  TRY(const auto monitors, x11::monitors(desk_.x(), deadline));
  for (auto& step : gesture.steps) {
    step.at = {step.at.x + client.bounds.x, step.at.y + client.bounds.y};
    const auto shows_step = [&step](const Rect& monitor) { return monitor.contains(step.at); };
    if (route != Route::addressed_events && std::ranges::none_of(monitors, shows_step)) {
      return fail(ErrorCode::not_actionable,
                  "that part of the window is off the screen; resize the window, or scroll");
    }
    if (route != Route::direct_input && !client.bounds.contains(step.at)) {
      return fail(ErrorCode::not_actionable, "that point is outside the window");
    }
  }
  if (route == Route::borrowed_pointer && target.toolkit == Toolkit::tk) {
    TRY(const bool on_menu, is_on_tk_menu_bar(desk_.x(), client, gesture.steps.front().at, deadline));
    if (on_menu)
      return refuse("an open menu would take the person's keyboard and mouse; use its shortcut, or");
  }
  using Kind = x11::Gesture::Step::Kind;
  const bool drags =
      gesture.steps.size() > 2 && gesture.steps[1].kind == Kind::press && gesture.steps[2].kind == Kind::move;
  if (drags && desk_.stage().kind != SurfaceKind::desktop) {
    const auto slowly = [&](x11::Connection& x, const Deadline& limit) {
      return x11::drag_slowly(x, gesture, limit);
    };
    return send(route, true, target, slowly, deadline);
  }
  const bool clicks = gesture.steps.back().kind == x11::Gesture::Step::Kind::release;
  const auto batch = [&](x11::Connection& x, const Deadline& limit) -> Result<bool> {
    if (route == Route::borrowed_pointer) return x11::borrow_pointer(x, client, gesture, limit);
    if (route == Route::direct_input) return x11::use_pointer(x, client, gesture, limit);
    if (!grabs_pointer(clicks, target) || !desk_.in_background())
      return x11::address_gesture(x, client, gesture, limit).map([] { return true; });
    const auto click = [&]() -> Result<> {
      ENSURE(x11::address_gesture(x, client, gesture, limit));
      ENSURE(x.sync(limit));
      std::ignore = desk_.watch().ping(client, limit.within(pause_limit));
      return {};
    };
    return x11::with_pointer_paused(x, click, limit);
  };
  return send(route, clicks, target, batch, deadline);
}

/// Waits for the application to work through its input, so that none is left queued for after a stop.
Result<> Hands::let_catch_up(const Target& target, Duration unless_asked, const Deadline& deadline) {
  if (!target.client.answers_ping) return posix::pause(unless_asked, deadline);
  TRY(const bool answered, desk_.watch().ping(target.client, deadline));
  if (answered) return {};
  return fail(ErrorCode::not_responding, "the application stopped answering while it was sent keys");
}

Result<> Hands::type_strokes(Route route, const Target& target, std::span<const x11::Stroke> strokes,
                             const Deadline& deadline) {
  while (!strokes.empty()) {
    const auto part = strokes.first(std::min(strokes.size(), x11::strokes_in_a_batch));
    const auto batch = [&](x11::Connection& x, const Deadline& limit) -> Result<bool> {
      if (route == Route::addressed_events) {
        x11::address_strokes(x, target.client, part);
        return true;
      }
      if (desk_.stage().kind != SurfaceKind::desktop) return x11::use_keyboard(x, part, limit);
      // In the foreground, a menu that the agent has opened holds the keyboard.
      TRY(const auto menus, x11::popups_of(x, target.client, limit));
      TRY(const bool typed,
          route == Route::direct_input && !menus.empty() ? x11::type_to_grab(x, part, limit) : false);
      return typed ? true : x11::lend_focus(x, target.client, part, limit);
    };
    ENSURE(send(route, false, target, batch, deadline));
    strokes = strokes.subspan(part.size());
    if (!strokes.empty()) ENSURE(let_catch_up(target, 0ms, deadline));
  }
  return {};
}

Result<> Hands::type(Route route, const Target& target, std::span<const x11::Chord> chords,
                     const Deadline& deadline) {
  Seat& seat = *desk_.stage().seat;
  const auto device =
      route == Route::addressed_events ? std::nullopt : std::optional<int>{x11::xtest_keyboard};
  TRY(const auto keymap, x11::Keymap::load(desk_.x(), device, deadline));
  while (!chords.empty()) {
    x11::SpareKeys spare{keymap};
    const auto strokes = spare.plan(chords);
    if (strokes.empty())
      return refuse("the keyboard has no spare key for a character outside its layout; use fill, or");
    chords = chords.subspan(strokes.size());
    if (!spare.any()) return type_strokes(route, target, strokes, deadline);

    const auto use = [&]() -> Result<> {
      ENSURE(let_catch_up(target, map_reading_time, deadline));
      const auto typed = type_strokes(route, target, strokes, deadline);
      // An application looks a key up only when it gets to it, and by then the key must still be lent.
      std::ignore = let_catch_up(target, map_reading_time, Deadline::after(batch_limit));
      return typed;
    };
    ENSURE(seat.with_spare_keys(spare, use, deadline));
  }
  return {};
}

Result<bool> Hands::can_type(std::span<const x11::Chord> chords, const Deadline& deadline) {
  TRY(const auto keymap, x11::Keymap::load(desk_.x(), {}, deadline));
  return std::ranges::all_of(chords, [&keymap](x11::Chord chord) { return keymap.find(chord).has_value(); });
}

}  // namespace offstage::desktop
