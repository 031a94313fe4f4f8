#include "platform/x11/collision.hpp"

#include <utility>

#include <xcb/xinput.h>

#include "platform/x11/fake_input.hpp"

namespace offstage::x11 {

Result<Collision> Collision::find(Connection& x, const Deadline& deadline) {
  ENSURE(x.sync(deadline));
  Collision collision;
  auto usual = std::exchange(x.on_event, [&collision](const auto& event) { collision.notice(event); });
  x.dispatch();
  x.on_event = std::move(usual);
  return collision;
}

void Collision::notice(const xcb_generic_event_t& event) {
  if (type_of(event) != XCB_GE_GENERIC) return;
  const auto& raw = as<xcb_input_raw_button_press_event_t>(event);
  if (raw.event_type == XCB_INPUT_BUTTON_PRESS) {
    // Of the person's presses, only one that a raw event has announced was swallowed. Any other was passed
    // on.
    const auto source = as<xcb_input_button_press_event_t>(event).sourceid;
    pressed_ = pressed_ || !std::exchange(announced_, false) || source != device_;
  } else if (raw.event_type == XCB_INPUT_RAW_BUTTON_PRESS && raw.sourceid != xtest_pointer &&
             raw.flags == 0 && raw.detail <= Gesture::right) {
    button_ = static_cast<std::uint8_t>(raw.detail);
    device_ = static_cast<std::uint8_t>(raw.sourceid);
    announced_ = true;
  }
}

Result<> Collision::give_back(Connection& x, const Deadline& deadline) const {
  if (button_ == 0) return {};
  TRY(const auto state, x.reply<xcb_query_pointer_reply_t>(xcb_query_pointer(x.get(), x.root()), deadline));
  const bool held = (state->mask & (XCB_BUTTON_MASK_1 | XCB_BUTTON_MASK_2 | XCB_BUTTON_MASK_3)) != 0;
  // On their own device, so that their release ends it and a drag is still a drag.
  fake_button(x, device_, button_, !held);
  fake_button(x, device_, button_, held);
  return x.sync(deadline);
}

}  // namespace offstage::x11
