#include "platform/desktop/lookout.hpp"

#include <algorithm>

#include <xcb/xinput.h>

#include "platform/x11/fake_input.hpp"

namespace offstage::desktop {
namespace {

using namespace std::chrono_literals;

constexpr auto look_again = 15ms;

/// Alt and Super, left and right.
constexpr std::array<std::uint32_t, 4> switching_keys{64, 108, 133, 134};

}  // namespace

Lookout::Lookout(std::unique_ptr<x11::Connection> x) : x_{std::move(x)} {
  const struct {
    xcb_input_event_mask_t head{XCB_INPUT_DEVICE_ALL_MASTER, 1};
    std::uint32_t mask = XCB_INPUT_XI_EVENT_MASK_RAW_KEY_PRESS | XCB_INPUT_XI_EVENT_MASK_RAW_KEY_RELEASE |
                         XCB_INPUT_XI_EVENT_MASK_RAW_BUTTON_PRESS |
                         XCB_INPUT_XI_EVENT_MASK_RAW_BUTTON_RELEASE | XCB_INPUT_XI_EVENT_MASK_RAW_MOTION |
                         XCB_INPUT_XI_EVENT_MASK_RAW_TOUCH_BEGIN;
  } raw_input;
  xcb_input_xi_select_events(x_->get(), x_->root(), 1, &raw_input.head);
  x_->select(x_->root(), XCB_EVENT_MASK_SUBSTRUCTURE_NOTIFY | XCB_EVENT_MASK_PROPERTY_CHANGE);
  // This makes a round trip, so nothing that happens from here on is missed.
  doorkeeper_.start();
  x_->on_event = [this](const xcb_generic_event_t& event) { notice(event); };
  thread_ = std::jthread{[this](const std::stop_token& stop) { serve(stop); }};
}

void Lookout::serve(const std::stop_token& stop) {
  const auto has_popups = [this] { return doorkeeper_.has_popups(); };
  while (x_->wait_until(has_popups, {Clock::time_point::max(), stop})) {
    doorkeeper_.check_popups(presence());
    std::ignore = x_->wait_until([] { return false; }, Deadline::after(look_again, stop));
  }
}

Presence Lookout::presence() {
  const std::scoped_lock lock{mutex_};
  return presence_;
}

void Lookout::note_choice() {
  const std::scoped_lock lock{mutex_};
  presence_.chose = Clock::now();
}

void Lookout::notice(const xcb_generic_event_t& event) {
  const int type = x11::type_of(event);
  if (type == XCB_GE_GENERIC) return note_input(event);
  const auto& change = x11::as<xcb_property_notify_event_t>(event);
  if (type == XCB_PROPERTY_NOTIFY && change.atom == x_->atom("_OFFSTAGE_BATCH")) {
    in_batch_ = change.state == XCB_PROPERTY_NEW_VALUE;
  } else {
    doorkeeper_.notice(event, presence());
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

}  // namespace offstage::desktop
