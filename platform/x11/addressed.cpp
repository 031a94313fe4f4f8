#include "platform/x11/addressed.hpp"

namespace offstage::x11 {
namespace {

constexpr unsigned group_shift = 13;

/// Keys, buttons and motion share one layout.
xcb_key_press_event_t input_event(const Connection& x, xcb_window_t window, Point on_screen, Point inside) {
  return {.time = server_time(),
          .root = x.root(),
          .event = window,
          .root_x = static_cast<std::int16_t>(on_screen.x),
          .root_y = static_cast<std::int16_t>(on_screen.y),
          .event_x = static_cast<std::int16_t>(inside.x),
          .event_y = static_cast<std::int16_t>(inside.y),
          .same_screen = 1};
}

void enter(Connection& x, const xcb_key_press_event_t& at) {
  constexpr std::uint8_t same_screen = 2;
  x.send_event(at.event, 0,
               xcb_enter_notify_event_t{XCB_ENTER_NOTIFY, XCB_NOTIFY_DETAIL_NONLINEAR, 0, at.time, at.root,
                                        at.event, 0, at.root_x, at.root_y, at.event_x, at.event_y, 0,
                                        XCB_NOTIFY_MODE_NORMAL, same_screen});
}

}  // namespace

// With no event mask, an event goes to the window's maker alone, and so not to the window manager.
void address_focus(Connection& x, xcb_window_t window, bool focused) {
  const auto type = static_cast<std::uint8_t>(focused ? XCB_FOCUS_IN : XCB_FOCUS_OUT);
  x.send_event(window, 0,
               xcb_focus_in_event_t{type, XCB_NOTIFY_DETAIL_NONLINEAR, 0, window, XCB_NOTIFY_MODE_NORMAL});
}

void address_strokes(Connection& x, const Client& client, std::span<const Stroke> strokes) {
  auto event = input_event(x, client.id, {client.bounds.x, client.bounds.y}, {});
  for (const Stroke& stroke : strokes) {
    event.detail = stroke.key;
    event.state = static_cast<std::uint16_t>(stroke.modifiers | stroke.group << group_shift);
    for (const std::uint8_t type : {XCB_KEY_PRESS, XCB_KEY_RELEASE}) {
      event.response_type = type;
      x.send_event(client.id, 0, event);
    }
  }
}

Result<std::pair<xcb_window_t, Point>> innermost_at(Connection& x, xcb_window_t window, Point point,
                                                    const Deadline& deadline) {
  for (;;) {
    const auto cookie = xcb_translate_coordinates(
        x.get(), x.root(), window, static_cast<std::int16_t>(point.x), static_cast<std::int16_t>(point.y));
    TRY(const auto inside, x.reply<xcb_translate_coordinates_reply_t>(cookie, deadline));
    if (!inside) return fail(ErrorCode::window_changed, "the window has just changed; read it again");
    if (inside->child == XCB_NONE) return std::pair{window, Point{inside->dst_x, inside->dst_y}};
    window = inside->child;
  }
}

Result<> address_gesture(Connection& x, const Client& client, const Gesture& gesture,
                         const Deadline& deadline) {
  using Kind = Gesture::Step::Kind;
  const Point start = gesture.steps.front().at;
  TRY(const auto found, innermost_at(x, client.id, start, deadline));
  const auto [window, inside] = found;
  enter(x, input_event(x, window, start, inside));
  std::uint16_t state = gesture.modifiers;
  for (const auto& [kind, at, button] : gesture.steps) {
    auto event = input_event(x, window, at, {inside.x + at.x - start.x, inside.y + at.y - start.y});
    event.response_type = kind == Kind::move ? XCB_MOTION_NOTIFY
                                             : (kind == Kind::press ? XCB_BUTTON_PRESS : XCB_BUTTON_RELEASE);
    event.detail = button;
    event.state = state;
    x.send_event(window, 0, event);
    if (kind != Kind::move && button <= XCB_BUTTON_INDEX_5) state ^= XCB_BUTTON_MASK_1 << (button - 1);
  }
  return {};
}

}  // namespace offstage::x11
