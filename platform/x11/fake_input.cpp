#include "platform/x11/fake_input.hpp"

#include <xcb/xcbext.h>
#include <xcb/xinput.h>
#include <xcb/xtest.h>

// The header has a member named `explicit`.
#pragma GCC diagnostic push
#ifdef __clang__
#pragma GCC diagnostic ignored "-Wkeyword-macro"
#endif
#define explicit is_explicit
#include <xcb/xkb.h>
#undef explicit
#pragma GCC diagnostic pop

namespace offstage::x11 {
namespace {

void fake(Connection& x, std::uint8_t type, std::uint8_t detail, Point at = {}) {
  xcb_test_fake_input(x.get(), type, detail, XCB_CURRENT_TIME, x.root(), static_cast<std::int16_t>(at.x),
                      static_cast<std::int16_t>(at.y), 0);
}

std::uint8_t device_event(Connection& x, int kind) {
  return static_cast<std::uint8_t>(xcb_get_extension_data(x.get(), &xcb_input_id)->first_event + kind);
}

std::uint8_t button_event(Connection& x, bool down) {
  return device_event(x, down ? XCB_INPUT_DEVICE_BUTTON_PRESS : XCB_INPUT_DEVICE_BUTTON_RELEASE);
}

}  // namespace

Result<Locks> current_locks(Connection& x, const Deadline& deadline) {
  TRY(const auto state,
      x.reply<xcb_xkb_get_state_reply_t>(xcb_xkb_get_state(x.get(), XCB_XKB_ID_USE_CORE_KBD), deadline));
  return state ? Locks{state->lockedMods, state->lockedGroup} : Locks{};
}

void set_locks(Connection& x, Locks locks) {
  xcb_xkb_latch_lock_state(x.get(), XCB_XKB_ID_USE_CORE_KBD, 0xff, locks.modifiers, 1, locks.group, 0, 0, 0);
}

void fake_step(Connection& x, const Gesture::Step& step) {
  using Kind = Gesture::Step::Kind;
  if (step.kind == Kind::move) return fake(x, XCB_MOTION_NOTIFY, 0, step.at);

  // A plain button event happens wherever the pointer is, and real hardware moves it even while the server is
  // grabbed. A device event can carry its position, but XCB has no call for one.
  struct {
    xcb_test_fake_input_request_t button;
    xcb_input_device_valuator_event_t position;
  } request{};
  request.button.type = button_event(x, step.kind == Kind::press);
  request.button.detail = step.button;
  request.button.deviceid = xtest_pointer | XCB_INPUT_MORE_EVENTS_MASK_MORE_EVENTS;
  request.position = {.response_type = device_event(x, XCB_INPUT_DEVICE_VALUATOR),
                      .device_id = xtest_pointer,
                      .num_valuators = 2,
                      .valuators = {step.at.x, step.at.y}};
  // XCB needs the two parts before the first for itself.
  std::array<iovec, 3> parts{{{}, {}, {&request, sizeof request}}};
  const xcb_protocol_request_t kind{1, &xcb_test_id, XCB_TEST_FAKE_INPUT, 1};
  xcb_send_request(x.get(), 0, &parts.back(), &kind);
}

void fake_button(Connection& x, std::uint8_t device, std::uint8_t button, bool down) {
  xcb_test_fake_input(x.get(), button_event(x, down), button, XCB_CURRENT_TIME, XCB_NONE, 0, 0, device);
}

void fake_key(Connection& x, xcb_keycode_t key, bool down) {
  fake(x, down ? XCB_KEY_PRESS : XCB_KEY_RELEASE, key);
}

}  // namespace offstage::x11
