#pragma once

#include <cstdlib>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <thread>
#include <vector>

#include <xcb/xcb.h>

#include "messages/model/deadline.hpp"
#include "messages/model/environment.hpp"

namespace offstage::x11 {

struct Free {
  void operator()(void* memory) const { std::free(memory); }
};

template <class T>
using Reply = std::unique_ptr<T, Free>;

/// XCB and xkbcommon have calls that wait for the server without limit. While this lives, the socket is shut
/// at the deadline, which ends them.
std::jthread watchdog(int socket, const Deadline& deadline);

enum class Server : std::uint8_t {
  ordinary,
  xwayland,
  /// From 23.2 on, XWayland may hand XTEST input to the compositor, which sends it to whatever is on top.
  forwarding_xwayland,
};

/// One connection to a local X server, for one thread at a time.
class Connection {
 public:
  /// Connects to the `DISPLAY` of `variables`, with their authority file.
  static Result<std::unique_ptr<Connection>> open(const Variables& variables, const Deadline& deadline);

  explicit Connection(xcb_connection_t* connection) : connection_{connection, xcb_disconnect} {}

  xcb_connection_t* get() const { return connection_.get(); }
  int fd() const { return xcb_get_file_descriptor(get()); }
  /// Its size follows the monitors that come and go, if the root's structure events are selected.
  const xcb_screen_t& screen() const { return screen_; }
  xcb_window_t root() const { return screen_.root; }
  Server server() const { return server_; }

  /// One of the atoms listed in connection.cpp.
  xcb_atom_t atom(std::string_view name) const { return atoms_.at(name); }

  /// The reply to a request; null if the server refused it, as it does for a window that has just gone.
  template <class T>
  Result<Reply<T>> reply(auto cookie, const Deadline& deadline) {
    TRY(void* answer, await_reply(cookie.sequence, deadline));
    return Reply<T>{static_cast<T*>(answer)};
  }

  /// Returns once the server has carried out all earlier requests.
  Result<> sync(const Deadline& deadline);

  /// Hands events to `on_event` until `done` holds (true) or the deadline passes (false).
  Result<bool> wait_until(const std::function<bool()>& done, const Deadline& deadline);

  /// Hands the events that have arrived to `on_event`.
  void dispatch();

  /// Replaces the events that this connection gets from a window.
  void select(xcb_window_t window, std::uint32_t mask);

  template <class Event>
  void send_event(xcb_window_t window, std::uint32_t mask, const Event& event) {
    // The request always takes 32 bytes, and some events are shorter.
    const union {
      std::array<char, 32> bytes;
      Event event;
    } padded{.event = event};
    xcb_send_event(get(), 0, window, mask, reinterpret_cast<const char*>(&padded));
  }

  std::function<void(const xcb_generic_event_t&)> on_event;

 private:
  Result<void*> await_reply(unsigned sequence, const Deadline& deadline);
  Result<> prepare(int screen, const Deadline& deadline);
  Result<> alive() const;

  std::unique_ptr<xcb_connection_t, decltype(&xcb_disconnect)> connection_;
  xcb_screen_t screen_{};
  Server server_ = Server::ordinary;
  std::map<std::string_view, xcb_atom_t> atoms_;
};

/// A local server counts the monotonic clock's milliseconds.
inline xcb_timestamp_t server_time() {
  return static_cast<xcb_timestamp_t>(std::chrono::floor<Duration>(Clock::now().time_since_epoch()).count());
}

/// An event's type, whether the server or a client sent it.
inline int type_of(const xcb_generic_event_t& event) { return event.response_type & 0x7f; }

template <class Event>
const Event& as(const xcb_generic_event_t& event) {
  return reinterpret_cast<const Event&>(event);
}

/// A property that has been asked for. Making several before reading any costs one round trip.
class Property {
 public:
  Property(Connection& x, xcb_window_t window, std::string_view name);
  Property(const Property&) = delete;
  ~Property();

  /// Each is empty if the property or its window is missing. Only one may be called, once.
  Result<std::string> text(const Deadline& deadline);
  Result<std::vector<std::uint32_t>> numbers(const Deadline& deadline);
  Result<std::uint32_t> number(const Deadline& deadline);

 private:
  Connection& x_;
  xcb_get_property_cookie_t cookie_;
};

}  // namespace offstage::x11
