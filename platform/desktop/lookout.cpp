#include "platform/desktop/lookout.hpp"

#include <algorithm>

#include <unistd.h>
#include <xcb/xinput.h>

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
constexpr auto server_limit = 2s;

/// Alt and Super, left and right.
constexpr std::array<std::uint32_t, 4> switching_keys{64, 108, 133, 134};

bool within(Clock::time_point then, Clock::duration length) { return Clock::now() - then < length; }

void set_number(x11::Connection& x, xcb_window_t window, std::string_view name, xcb_atom_t type,
                std::uint32_t value) {
  xcb_change_property(x.get(), XCB_PROP_MODE_REPLACE, window, x.atom(name), type, 32, 1, &value);
}

}  // namespace

Lookout::Lookout(std::unique_ptr<x11::Connection> x)
    : x_{std::move(x)}, timeless_window_{xcb_generate_id(x_->get())} {
  const struct {
    xcb_input_event_mask_t head{XCB_INPUT_DEVICE_ALL_MASTER, 1};
    std::uint32_t mask = XCB_INPUT_XI_EVENT_MASK_RAW_KEY_PRESS | XCB_INPUT_XI_EVENT_MASK_RAW_KEY_RELEASE |
                         XCB_INPUT_XI_EVENT_MASK_RAW_BUTTON_PRESS |
                         XCB_INPUT_XI_EVENT_MASK_RAW_BUTTON_RELEASE | XCB_INPUT_XI_EVENT_MASK_RAW_MOTION |
                         XCB_INPUT_XI_EVENT_MASK_RAW_TOUCH_BEGIN;
  } raw_input;
  xcb_input_xi_select_events(x_->get(), x_->root(), 1, &raw_input.head);
  x_->select(x_->root(), XCB_EVENT_MASK_SUBSTRUCTURE_NOTIFY | XCB_EVENT_MASK_PROPERTY_CHANGE);
  xcb_create_window(x_->get(), 0, timeless_window_, x_->root(), -1, -1, 1, 1, 0, XCB_WINDOW_CLASS_INPUT_ONLY,
                    XCB_COPY_FROM_PARENT, 0, nullptr);
  set_number(*x_, timeless_window_, "_NET_WM_USER_TIME", XCB_ATOM_CARDINAL, 0);
  theirs_ = x11::active_window(*x_, Deadline::after(server_limit)).value_or(0);
  x_->on_event = [this](const xcb_generic_event_t& event) { notice(event); };
  thread_ = std::jthread{[this](const std::stop_token& stop) {
    std::ignore = x_->wait_until([] { return false; }, {Clock::time_point::max(), stop});
  }};
}

Presence Lookout::presence() {
  const std::scoped_lock lock{mutex_};
  return presence_;
}

void Lookout::claim(int pid) {
  const std::scoped_lock lock{mutex_};
  std::erase_if(claims_, [](const auto& entry) { return !within(entry.second, claim_length); });
  claims_[pid] = Clock::now();
}

void Lookout::notice(const xcb_generic_event_t& event) {
  const int type = x11::type_of(event);
  if (type == XCB_GE_GENERIC) return note_input(event);
  const Deadline deadline = Deadline::after(server_limit);
  if (type == XCB_CREATE_NOTIFY) {
    const auto& created = x11::as<xcb_create_notify_event_t>(event);
    if (created.override_redirect == 0) mark_unwanted(created.window, deadline);
  } else if (type == XCB_DESTROY_NOTIFY) {
    intruders_.erase(x11::as<xcb_destroy_notify_event_t>(event).window);
  } else if (type == XCB_PROPERTY_NOTIFY) {
    const auto& change = x11::as<xcb_property_notify_event_t>(event);
    if (change.atom == x_->atom("_OFFSTAGE_BATCH")) in_batch_ = change.state == XCB_PROPERTY_NEW_VALUE;
    if (change.atom == x_->atom("_NET_ACTIVE_WINDOW")) std::ignore = defend_focus(deadline);
    if (change.atom == x_->atom("_NET_CLIENT_LIST_STACKING")) std::ignore = defend_order(deadline);
  }
}

void Lookout::note_input(const xcb_generic_event_t& event) {
  // XTEST outside a batch is the person too: it is how a remote desktop types.
  const auto& raw = x11::as<xcb_input_raw_button_press_event_t>(event);
  if (in_batch_ && (raw.sourceid == x11::xtest_pointer || raw.sourceid == x11::xtest_keyboard)) return;
  const bool key = raw.event_type == XCB_INPUT_RAW_KEY_PRESS || raw.event_type == XCB_INPUT_RAW_KEY_RELEASE;
  const std::scoped_lock lock{mutex_};
  (key ? presence_.used_keyboard : presence_.used_mouse) = Clock::now();
  if (key ? std::ranges::count(switching_keys, raw.detail) > 0 : raw.event_type != XCB_INPUT_RAW_MOTION) {
    presence_.chose = Clock::now();
  }
}

std::optional<Clock::time_point> Lookout::claimed_at(xcb_window_t window, const Deadline& deadline) {
  std::unique_lock lock{mutex_};
  const auto claims = claims_;
  lock.unlock();
  const int pid = claims.empty() ? 0 : x11::pid_of(*x_, window, deadline).value_or(0);
  if (pid == 0) return std::nullopt;
  for (const int id : {pid, ::getsid(pid)}) {
    const auto claim = claims.find(id);
    if (claim != claims.end() && within(claim->second, claim_length)) return claim->second;
  }
  return std::nullopt;
}

void Lookout::mark_unwanted(xcb_window_t window, const Deadline& deadline) {
  const auto claimed = claimed_at(window, deadline);
  if (!claimed) return;
  // In the application that the person is using, a new window is theirs if they acted last.
  const Presence person = presence();
  if (x11::same_maker(*x_, window, theirs_) && std::max(person.used_keyboard, person.chose) > *claimed)
    return;
  set_number(*x_, window, "_NET_WM_USER_TIME", XCB_ATOM_CARDINAL, 0);
  set_number(*x_, window, "_NET_WM_USER_TIME_WINDOW", XCB_ATOM_WINDOW, timeless_window_);
  x_->select(window, XCB_EVENT_MASK_STRUCTURE_NOTIFY);
  xcb_flush(x_->get());
  intruders_[window] = Clock::time_point::max();
}

Result<> Lookout::defend_focus(const Deadline& deadline) {
  TRY(const xcb_window_t active, x11::active_window(*x_, deadline));
  if (active == 0 || active == theirs_) return {};
  const Presence person = presence();
  const auto intruder = intruders_.find(active);
  const bool is_new = intruder != intruders_.end() && intruder->second > Clock::now() - intrusion_length;
  const auto claimed = claimed_at(active, deadline);
  const bool pushed_in =
      claimed && within(*claimed, intrusion_length) && !within(person.used_mouse, choice_length);
  TRY(const auto still_open, x11::describe(*x_, {&theirs_, 1}, deadline));
  if ((!is_new && !pushed_in) || within(person.chose, choice_length) || still_open.empty() ||
      !still_open.front().viewable) {
    intruders_.erase(theirs_ = active);
    return {};
  }
  x11::ask_manager(*x_, theirs_, "_NET_ACTIVE_WINDOW", {x11::from_pager, x11::server_time()});
  return defend_order(deadline);
}

Result<> Lookout::defend_order(const Deadline& deadline) {
  if (intruders_.empty() || within(presence().chose, choice_length)) return {};
  TRY(const auto order, x11::Property(*x_, x_->root(), "_NET_CLIENT_LIST_STACKING").numbers(deadline));
  bool above_theirs = false;
  for (const xcb_window_t window : order) {
    above_theirs |= window == theirs_;
    const auto intruder = intruders_.find(window);
    if (intruder == intruders_.end()) continue;
    // Its time runs from when it first shows.
    intruder->second = std::min(intruder->second, Clock::now());
    if (above_theirs && within(intruder->second, intrusion_length)) {
      x11::ask_manager(*x_, window, "_NET_RESTACK_WINDOW", {x11::from_pager, theirs_, XCB_STACK_MODE_BELOW});
    }
  }
  return {};
}

}  // namespace offstage::desktop
