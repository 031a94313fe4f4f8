#include "platform/x11/watch.hpp"

#include <xcb/composite.h>
#include <xcb/damage.h>

namespace offstage::x11 {
namespace {

using namespace std::chrono_literals;

constexpr auto first_paint_limit = 500ms;
constexpr auto paint_quiet = 20ms;

Result<bool> is_redirected(Connection& x, xcb_window_t frame, const Deadline& deadline) {
  const xcb_pixmap_t pixmap = xcb_generate_id(x.get());
  xcb_composite_name_window_pixmap(x.get(), frame, pixmap);
  const auto cookie = xcb_get_geometry(x.get(), pixmap);
  xcb_free_pixmap(x.get(), pixmap);
  TRY(const auto named, x.reply<xcb_get_geometry_reply_t>(cookie, deadline));
  return named != nullptr;
}

Result<bool> is_obscured(Connection& x, const Client& client, xcb_window_t frame, const Deadline& deadline) {
  TRY(const auto stack, top_levels(x, deadline));
  const Rect screen{0, 0, x.screen().width_in_pixels, x.screen().height_in_pixels};
  return client.bounds.intersection(screen) != client.bounds ||
         std::any_of(std::ranges::find(stack, frame, &TopLevel::id), stack.end(), [&](const TopLevel& above) {
           return above.id != frame && !above.bounds.intersection(client.bounds).empty();
         });
}

}  // namespace

// Serials start from an id that no other connection has, as every listener sees every answer.
Watch::Watch(Connection& x) : x_{x}, ping_serial_{xcb_generate_id(x.get())} {
  x_.on_event = [this](const xcb_generic_event_t& event) { notice(event); };
  // GTK sends its answer to those who watch the root's children, and Qt to those who watch the root.
  x_.select(x_.root(), XCB_EVENT_MASK_SUBSTRUCTURE_NOTIFY | XCB_EVENT_MASK_STRUCTURE_NOTIFY |
                           XCB_EVENT_MASK_PROPERTY_CHANGE);
}

void Watch::notice(const xcb_generic_event_t& event) {
  const int type = type_of(event);
  if (type == xcb_get_extension_data(x_.get(), &xcb_damage_id)->first_event + XCB_DAMAGE_NOTIFY) {
    const auto found = followed_.find(as<xcb_damage_notify_event_t>(event).drawable);
    if (found != followed_.end()) found->second.drew = true;
  } else if (type == XCB_MAP_NOTIFY || type == XCB_UNMAP_NOTIFY) {
    windows_changed_ = true;
  } else if (type == XCB_DESTROY_NOTIFY) {
    followed_.erase(as<xcb_destroy_notify_event_t>(event).window);
  } else if (type == XCB_PROPERTY_NOTIFY) {
    const xcb_atom_t atom = as<xcb_property_notify_event_t>(event).atom;
    windows_changed_ |=
        atom == x_.atom("_NET_CLIENT_LIST") || atom == x_.atom("_NET_WM_NAME") || atom == x_.atom("WM_NAME");
  } else if (type == XCB_CLIENT_MESSAGE) {
    const auto& data = as<xcb_client_message_event_t>(event).data.data32;
    if (data[0] == x_.atom("_NET_WM_PING") && data[1] == ping_serial_) pinged_ = 0;
  }
  // A window that closes will never answer.
  if (type == XCB_UNMAP_NOTIFY && as<xcb_unmap_notify_event_t>(event).window == pinged_) pinged_ = 0;
}

Result<xcb_window_t> Watch::follow(const Client& client, const Deadline& deadline) {
  TRY(const xcb_window_t frame, frame_of(x_, client.id, deadline));
  x_.dispatch();
  if (frame == 0 || (followed_.contains(client.id) && followed_[client.id].frame == frame)) return frame;

  TRY(const bool redirected, is_redirected(x_, frame, deadline));
  TRY(const bool obscured, is_obscured(x_, client, frame, deadline));
  xcb_composite_redirect_window(x_.get(), frame, XCB_COMPOSITE_REDIRECT_AUTOMATIC);
  x_.select(client.id, XCB_EVENT_MASK_STRUCTURE_NOTIFY | XCB_EVENT_MASK_PROPERTY_CHANGE);
  Followed& entry = followed_[client.id];
  if (entry.damage == 0) {
    entry.damage = xcb_generate_id(x_.get());
    xcb_damage_create(x_.get(), entry.damage, client.id, XCB_DAMAGE_REPORT_LEVEL_NON_EMPTY);
  }
  entry.frame = frame;
  if (redirected || !obscured || !client.viewable) return frame;

  // Until the application paints, the covered parts hold the pixels of whatever covers them.
  ENSURE(reset(client.id, deadline));
  const Deadline limit = deadline.within(first_paint_limit);
  ENSURE(await_change(client.id, limit));
  ENSURE(await_quiet(client.id, paint_quiet, limit));
  return frame;
}

void Watch::rearm(xcb_window_t window) {
  windows_changed_ = false;
  if (const auto found = followed_.find(window); found != followed_.end()) {
    found->second.drew = false;
    xcb_damage_subtract(x_.get(), found->second.damage, XCB_NONE, XCB_NONE);
  }
}

Result<> Watch::reset(xcb_window_t window, const Deadline& deadline) {
  ENSURE(x_.sync(deadline));
  x_.dispatch();
  rearm(window);
  xcb_flush(x_.get());
  return {};
}

bool Watch::changed(xcb_window_t window) const {
  const auto found = followed_.find(window);
  return windows_changed_ || (found != followed_.end() && found->second.drew);
}

Result<bool> Watch::await_change(xcb_window_t window, const Deadline& deadline) {
  return x_.wait_until([&] { return changed(window); }, deadline);
}

Result<> Watch::await_quiet(xcb_window_t window, Duration quiet, const Deadline& deadline) {
  for (bool busy = true; busy && !deadline.passed();) {
    rearm(window);
    TRY(busy, await_change(window, deadline.within(quiet)));
  }
  return {};
}

Result<bool> Watch::ping(const Client& client, const Deadline& deadline) {
  if (!client.answers_ping) return true;
  x_.select(client.id, XCB_EVENT_MASK_STRUCTURE_NOTIFY | XCB_EVENT_MASK_PROPERTY_CHANGE);
  TRY(const auto state,
      x_.reply<xcb_get_window_attributes_reply_t>(xcb_get_window_attributes(x_.get(), client.id), deadline));
  if (!state || (client.viewable && state->map_state != XCB_MAP_STATE_VIEWABLE)) return true;
  pinged_ = client.id;
  send_protocol(x_, client.id, "_NET_WM_PING", ++ping_serial_);
  return x_.wait_until([this] { return pinged_ == 0; }, deadline);
}

}  // namespace offstage::x11
