#include "platform/desktop/doorkeeper.hpp"

#include <algorithm>

#include <unistd.h>

#include "platform/x11/addressed.hpp"
#include "platform/x11/batches.hpp"
#include "platform/x11/fake_input.hpp"

namespace offstage::desktop {
namespace {

using namespace std::chrono_literals;

/// How long after the agent's input a new window is taken to be its result.
constexpr auto claim_length = 10s;
/// How long a new window, or one that the agent has acted on, may try to come forward.
constexpr auto intrusion_length = 2s;
/// How long after the person's choice a change of focus is taken to be theirs.
constexpr auto choice_length = 700ms;
constexpr auto grab_watch_length = 1s;
/// How long a menu is given to close for Escape.
constexpr auto escape_length = 200ms;

Deadline shortly() { return Deadline::after(2s); }

void set_number(x11::Connection& x, xcb_window_t window, std::string_view name, xcb_atom_t type,
                std::uint32_t value) {
  xcb_change_property(x.get(), XCB_PROP_MODE_REPLACE, window, x.atom(name), type, 32, 1, &value);
}

}  // namespace

void Doorkeeper::claim(int pid) {
  const std::scoped_lock lock{mutex_};
  std::erase_if(claims_, [](const auto& entry) { return !within(entry.second, claim_length); });
  claims_[pid] = Clock::now();
}

bool Doorkeeper::take_closed_menu(int pid) {
  const std::scoped_lock lock{mutex_};
  return closed_menus_.erase(pid) > 0;
}

void Doorkeeper::start() {
  timeless_window_ = xcb_generate_id(x_.get());
  xcb_create_window(x_.get(), 0, timeless_window_, x_.root(), -1, -1, 1, 1, 0, XCB_WINDOW_CLASS_INPUT_ONLY,
                    XCB_COPY_FROM_PARENT, 0, nullptr);
  set_number(x_, timeless_window_, "_NET_WM_USER_TIME", XCB_ATOM_CARDINAL, 0);
  theirs_ = x11::active_window(x_, shortly()).value_or(0);
}

void Doorkeeper::notice(const xcb_generic_event_t& event, const Presence& person) {
  const int type = x11::type_of(event);
  if (type == XCB_CREATE_NOTIFY) {
    const auto& created = x11::as<xcb_create_notify_event_t>(event);
    if (created.override_redirect == 0) mark_unwanted(created.window, person);
  } else if (type == XCB_MAP_NOTIFY) {
    const auto& mapped = x11::as<xcb_map_notify_event_t>(event);
    if (mapped.override_redirect != 0) std::ignore = lower_popup(mapped.window, person);
  } else if (type == XCB_UNMAP_NOTIFY) {
    popups_.erase(x11::as<xcb_unmap_notify_event_t>(event).window);
  } else if (type == XCB_DESTROY_NOTIFY) {
    intruders_.erase(x11::as<xcb_destroy_notify_event_t>(event).window);
  } else if (type == XCB_PROPERTY_NOTIFY) {
    const xcb_atom_t atom = x11::as<xcb_property_notify_event_t>(event).atom;
    if (atom == x_.atom("_NET_ACTIVE_WINDOW")) std::ignore = defend_focus(person);
    if (atom == x_.atom("_NET_CLIENT_LIST_STACKING")) std::ignore = defend_order(person);
  }
}

std::optional<Clock::time_point> Doorkeeper::claimed_at(xcb_window_t window) {
  std::unique_lock lock{mutex_};
  const auto claims = claims_;
  lock.unlock();
  const int pid = claims.empty() ? 0 : x11::pid_of(x_, window, shortly()).value_or(0);
  if (pid == 0) return std::nullopt;
  for (const int id : {pid, ::getsid(pid)}) {
    const auto claim = claims.find(id);
    if (claim != claims.end() && within(claim->second, claim_length)) return claim->second;
  }
  return std::nullopt;
}

void Doorkeeper::mark_unwanted(xcb_window_t window, const Presence& person) {
  const auto claimed = claimed_at(window);
  if (!claimed) return;
  // In the application that the person is using, a new window is theirs if they acted last.
  if (x11::same_maker(x_, window, theirs_) && std::max(person.used_keyboard, person.chose) > *claimed) return;
  set_number(x_, window, "_NET_WM_USER_TIME", XCB_ATOM_CARDINAL, 0);
  set_number(x_, window, "_NET_WM_USER_TIME_WINDOW", XCB_ATOM_WINDOW, timeless_window_);
  x_.select(window, XCB_EVENT_MASK_STRUCTURE_NOTIFY);
  xcb_flush(x_.get());
  intruders_.emplace(window, std::nullopt);
}

/// Tooltips, suggestions and menus are no window manager's to place, and show above everything.
Result<> Doorkeeper::lower_popup(xcb_window_t window, const Presence& person) {
  if (x11::same_maker(x_, window, theirs_) || within(person.chose, choice_length) || !claimed_at(window))
    return {};
  popups_.emplace(window, Clock::now());
  TRY(const xcb_window_t frame, x11::frame_of(x_, theirs_, shortly()));
  const std::array<std::uint32_t, 2> below{frame, XCB_STACK_MODE_BELOW};
  xcb_configure_window(x_.get(), window, XCB_CONFIG_WINDOW_SIBLING | XCB_CONFIG_WINDOW_STACK_MODE,
                       below.data());
  return {};
}

void Doorkeeper::check_popups(const Presence& person) {
  std::erase_if(popups_, [](const auto& entry) { return !within(entry.second, grab_watch_length); });
  // A press of the person's own holds the pointer too.
  if (within(person.chose, choice_length) ||
      !x11::is_grabbed(x_, x11::core_pointer, shortly()).value_or(false) ||
      x11::is_anything_held(x_, false, shortly()).value_or(true)) {
    return;
  }
  for (const auto& [window, shown] : popups_) std::ignore = close_menu(window, !within(shown, escape_length));
}

Result<> Doorkeeper::close_menu(xcb_window_t window, bool by_force) {
  TRY(const int pid, x11::pid_of(x_, window, shortly()));
  TRY(const auto keymap, x11::Keymap::load(x_, {}, shortly()));
  if (const auto escape = keymap.find(x11::chord_of({.key = "Escape"}))) {
    TRY(const bool typed, x11::type_to_grab(x_, {&*escape, 1}, shortly()));
    if (!typed) x11::address_strokes(x_, {.id = window}, {&*escape, 1});
  }
  // Most grabs end with the menu's window.
  if (by_force) xcb_unmap_window(x_.get(), window);
  const std::scoped_lock lock{mutex_};
  closed_menus_.insert(pid);
  return {};
}

Result<> Doorkeeper::defend_focus(const Presence& person) {
  TRY(const xcb_window_t active, x11::active_window(x_, shortly()));
  if (active == 0 || active == theirs_) return {};
  const auto intruder = intruders_.find(active);
  const bool is_new =
      intruder != intruders_.end() && within(intruder->second.value_or(Clock::now()), intrusion_length);
  const auto claimed = claimed_at(active);
  const bool pushed_in =
      claimed && within(*claimed, intrusion_length) && !within(person.used_mouse, choice_length);
  TRY(const auto theirs, x11::describe(x_, {&theirs_, 1}, shortly()));
  // A click that came before a window showed cannot have been meant for it.
  const bool chosen =
      is_new ? person.chose > intruder->second.value_or(Clock::now()) : within(person.chose, choice_length);
  if ((!is_new && !pushed_in) || chosen || theirs.empty() || !theirs.front().viewable) {
    intruders_.erase(theirs_ = active);
    return {};
  }
  x11::ask_manager(x_, theirs_, "_NET_ACTIVE_WINDOW", {x11::from_pager, x11::server_time()});
  return defend_order(person);
}

Result<> Doorkeeper::defend_order(const Presence& person) {
  if (intruders_.empty()) return {};
  TRY(const auto order, x11::Property(x_, x_.root(), "_NET_CLIENT_LIST_STACKING").numbers(shortly()));
  bool above_theirs = false;
  for (const xcb_window_t window : order) {
    above_theirs |= window == theirs_;
    const auto intruder = intruders_.find(window);
    if (intruder == intruders_.end()) continue;
    auto& shown = intruder->second;
    if (!shown) shown = Clock::now();
    if (above_theirs && within(*shown, intrusion_length) && person.chose < *shown) {
      x11::ask_manager(x_, window, "_NET_RESTACK_WINDOW", {x11::from_pager, theirs_, XCB_STACK_MODE_BELOW});
    }
  }
  return {};
}

}  // namespace offstage::desktop
