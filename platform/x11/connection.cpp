#include "platform/x11/connection.hpp"

#include <condition_variable>
#include <cstdio>
#include <cstring>
#include <mutex>

#include <X11/Xauth.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <xcb/composite.h>
#include <xcb/damage.h>
#include <xcb/randr.h>
#include <xcb/res.h>
#include <xcb/shape.h>
#include <xcb/shm.h>
#include <xcb/xcbext.h>
#include <xcb/xfixes.h>
#include <xcb/xinput.h>
#include <xcb/xtest.h>
#include <xkbcommon/xkbcommon-x11.h>

#include "messages/text/text.hpp"
#include "platform/posix/fd.hpp"
#include "platform/posix/wait.hpp"

namespace offstage::x11 {
namespace {

// clang-format off
constexpr auto atom_names = std::to_array<std::string_view>({
    "AT_SPI_BUS", "WM_DELETE_WINDOW", "WM_NAME", "WM_PROTOCOLS", "WM_TRANSIENT_FOR",
    "_GTK_FRAME_EXTENTS", "_NET_ACTIVE_WINDOW", "_NET_CLIENT_LIST", "_NET_CLIENT_LIST_STACKING",
    "_NET_RESTACK_WINDOW", "_NET_SUPPORTING_WM_CHECK", "_NET_WM_NAME", "_NET_WM_PID", "_NET_WM_PING",
    "_NET_WM_STATE", "_NET_WM_STATE_MODAL", "_NET_WM_USER_TIME",
    "_NET_WM_USER_TIME_WINDOW", "_NET_WM_WINDOW_TYPE", "_NET_WM_WINDOW_TYPE_DESKTOP", "_NET_WM_WINDOW_TYPE_DOCK",
    "_NET_WM_WINDOW_TYPE_SPLASH", "_NET_WM_WINDOW_TYPE_TOOLTIP", "_NET_WORKAREA", "_OFFSTAGE_BATCH"});
// clang-format on

constexpr std::uint32_t longest_property_words = 16384;
constexpr std::uint32_t first_forwarding_release = 12'302'000;

/// The server's abstract socket comes first, as it still works where /tmp is private.
Result<posix::Fd> connect_socket(int number) {
  const std::string path = fmt::format("/tmp/.X11-unix/X{}", number);
  for (const std::string& name : {'\0' + path, path}) {
    posix::Fd socket{::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)};
    sockaddr_un address{.sun_family = AF_UNIX};
    name.copy(address.sun_path, sizeof address.sun_path - 1);
    const auto size = static_cast<socklen_t>(offsetof(sockaddr_un, sun_path) + name.size());
    if (::connect(socket.get(), reinterpret_cast<sockaddr*>(&address), size) == 0) return socket;
  }
  return posix::fail_errno(fmt::format("connect to the display :{}", number));
}

constexpr std::string_view cookie_scheme = "MIT-MAGIC-COOKIE-1";

/// libXau's own search reads this process's variables, which are not the session's.
std::string find_cookie(const Environment& environment, int number) {
  std::string path = environment.get("XAUTHORITY");
  if (path.empty()) path = environment.get("HOME") + "/.Xauthority";
  const std::unique_ptr<FILE, int (*)(FILE*)> file{std::fopen(path.c_str(), "rbe"), std::fclose};
  std::array<char, 256> host{};
  ::gethostname(host.data(), host.size() - 1);
  while (file) {
    const std::unique_ptr<Xauth, decltype(&XauDisposeAuth)> entry{XauReadAuth(file.get()), XauDisposeAuth};
    if (!entry) break;
    const std::string_view display{entry->number, entry->number_length};
    const bool here =
        entry->family == FamilyWild || std::string_view{entry->address, entry->address_length} == host.data();
    if (here && (display.empty() || display == std::to_string(number)) &&
        std::string_view{entry->name, entry->name_length} == cookie_scheme) {
      return {entry->data, entry->data_length};
    }
  }
  return {};
}

}  // namespace

std::jthread watchdog(int socket, const Deadline& deadline) {
  return std::jthread{[socket, at = deadline.at](const std::stop_token& finished) {
    std::mutex mutex;
    std::unique_lock lock{mutex};
    std::condition_variable_any{}.wait_until(lock, finished, at, [] { return false; });
    if (!finished.stop_requested()) ::shutdown(socket, SHUT_RDWR);
  }};
}

Result<std::unique_ptr<Connection>> Connection::open(const Variables& variables, const Deadline& deadline) {
  const Environment environment{variables};
  const std::string display = environment.get("DISPLAY");
  if (display.empty()) {
    return fail(ErrorCode::unavailable,
                "there is no desktop, as DISPLAY is not set; the private desktop and the browser need none");
  }
  char* parsed_host = nullptr;
  int number = 0;
  int screen = 0;
  const bool parsed = xcb_parse_display(display.c_str(), &parsed_host, &number, &screen) != 0;
  const Reply<char> host{parsed_host};
  if (!parsed || (*host != '\0' && std::string_view{host.get()} != "unix")) {
    return fail(ErrorCode::unavailable, "DISPLAY is {}, which is not a display on this machine",
                quote(display));
  }

  TRY(const posix::Fd socket, connect_socket(number));
  const auto guard = watchdog(socket.get(), deadline);
  std::string scheme{cookie_scheme};
  std::string cookie = find_cookie(environment, number);
  xcb_auth_info_t auth{static_cast<int>(scheme.size()), scheme.data(), static_cast<int>(cookie.size()),
                       cookie.data()};
  auto x =
      std::make_unique<Connection>(xcb_connect_to_fd(::dup(socket.get()), cookie.empty() ? nullptr : &auth));
  if (deadline.passed())
    return fail(ErrorCode::not_responding, "the display {} does not answer", quote(display));
  if (!x->alive()) {
    return fail(ErrorCode::unavailable, "the display {} refused the connection; check XAUTHORITY",
                quote(display));
  }
  ENSURE(x->prepare(screen, deadline));
  return x;
}

Result<> Connection::prepare(int screen, const Deadline& deadline) {
  auto screens = xcb_setup_roots_iterator(xcb_get_setup(get()));
  for (; screen > 0 && screens.rem > 1; --screen) xcb_screen_next(&screens);
  screen_ = *screens.data;

  const std::array extensions{&xcb_composite_id, &xcb_damage_id, &xcb_input_id,  &xcb_res_id,
                              &xcb_shape_id,     &xcb_shm_id,    &xcb_xfixes_id, &xcb_test_id};
  for (auto* extension : extensions) xcb_prefetch_extension_data(get(), extension);
  xcb_prefetch_extension_data(get(), &xcb_randr_id);
  // XWayland has an extension of its name from 23.1 on, and before that named its first output so.
  constexpr std::string_view output = "XWAYLAND0";
  const auto asked_extension = xcb_query_extension(
      get(), output.size() - 1, output.data());  // NOLINT(bugprone-suspicious-stringview-data-usage)
  const auto asked_output = xcb_intern_atom(get(), 1, output.size(), output.data());
  std::map<std::string_view, xcb_intern_atom_cookie_t> cookies;
  for (const auto name : atom_names) {
    cookies[name] = xcb_intern_atom(get(), 0, static_cast<std::uint16_t>(name.size()), name.data());
  }
  for (const auto& [name, cookie] : cookies) {
    TRY(const auto interned, reply<xcb_intern_atom_reply_t>(cookie, deadline));
    atoms_[name] = interned ? interned->atom : 0;
  }
  TRY(const auto own_extension, reply<xcb_query_extension_reply_t>(asked_extension, deadline));
  TRY(const auto own_output, reply<xcb_intern_atom_reply_t>(asked_output, deadline));
  if ((own_extension && own_extension->present != 0) || (own_output && own_output->atom != 0)) {
    const bool forwards = xcb_get_setup(get())->release_number >= first_forwarding_release;
    server_ = forwards ? Server::forwarding_xwayland : Server::xwayland;
  }
  for (auto* extension : extensions) {
    const auto* data = xcb_get_extension_data(get(), extension);
    if (data == nullptr || data->present == 0) {
      return fail(ErrorCode::unavailable, "the X server lacks the {} extension", extension->name);
    }
  }
  // These extensions refuse a client that has not said which version it speaks.
  xcb_discard_reply(get(), xcb_composite_query_version(get(), 0, 4).sequence);
  xcb_discard_reply(get(), xcb_xfixes_query_version(get(), 5, 0).sequence);
  xcb_discard_reply(get(), xcb_damage_query_version(get(), 1, 1).sequence);
  xcb_discard_reply(get(), xcb_input_xi_query_version(get(), 2, 2).sequence);
  xkb_x11_setup_xkb_extension(get(), 1, 0, XKB_X11_SETUP_XKB_EXTENSION_NO_FLAGS, nullptr, nullptr, nullptr,
                              nullptr);
  return alive();
}

Result<> Connection::alive() const {
  if (xcb_connection_has_error(get()) == 0) return {};
  return fail(ErrorCode::unavailable,
              "the display has ended, and its windows with it; open_app starts a new private desktop");
}

Result<void*> Connection::await_reply(unsigned sequence, const Deadline& deadline) {
  xcb_flush(get());
  void* answer = nullptr;
  xcb_generic_error_t* refusal = nullptr;
  while (xcb_poll_for_reply(get(), sequence, &answer, &refusal) == 0) {
    const auto readable = posix::wait_readable(fd(), deadline);
    if (readable.value_or(false)) continue;
    xcb_discard_reply(get(), sequence);
    if (!readable) return failure(readable);
    return fail(ErrorCode::not_responding, "the display does not answer");
  }
  std::free(refusal);
  if (answer == nullptr) ENSURE(alive());
  return answer;
}

Result<> Connection::sync(const Deadline& deadline) {
  ENSURE(reply<xcb_get_input_focus_reply_t>(xcb_get_input_focus(get()), deadline));
  return {};
}

void Connection::dispatch() {
  while (const Reply<xcb_generic_event_t> event{xcb_poll_for_event(get())}) {
    const auto& resized = as<xcb_configure_notify_event_t>(*event);
    if (event->response_type == XCB_CONFIGURE_NOTIFY && resized.window == root()) {
      screen_.width_in_pixels = resized.width;
      screen_.height_in_pixels = resized.height;
    }
    if (on_event) on_event(*event);
  }
}

Result<bool> Connection::wait_until(const std::function<bool()>& done, const Deadline& deadline) {
  for (;;) {
    xcb_flush(get());
    dispatch();
    if (done()) return true;
    ENSURE(alive());
    xcb_flush(get());
    TRY(const bool readable, posix::wait_readable(fd(), deadline));
    if (!readable || deadline.passed()) return false;
  }
}

void Connection::select(xcb_window_t window, std::uint32_t mask) {
  xcb_change_window_attributes(get(), window, XCB_CW_EVENT_MASK, &mask);
}

Property::Property(Connection& x, xcb_window_t window, std::string_view name)
    : x_{x},
      cookie_{xcb_get_property(x.get(), 0, window, x.atom(name), XCB_ATOM_ANY, 0, longest_property_words)} {}

Property::~Property() {
  if (cookie_.sequence != 0) xcb_discard_reply(x_.get(), cookie_.sequence);
}

Result<std::string> Property::text(const Deadline& deadline) {
  TRY(const auto property, x_.reply<xcb_get_property_reply_t>(std::exchange(cookie_, {}), deadline));
  if (!property) return std::string{};
  return std::string(static_cast<const char*>(xcb_get_property_value(property.get())),
                     static_cast<std::size_t>(xcb_get_property_value_length(property.get())));
}

Result<std::vector<std::uint32_t>> Property::numbers(const Deadline& deadline) {
  TRY(const std::string bytes, text(deadline));
  std::vector<std::uint32_t> values(bytes.size() / sizeof(std::uint32_t));
  if (!values.empty()) std::memcpy(values.data(), bytes.data(), values.size() * sizeof(std::uint32_t));
  return values;
}

Result<std::uint32_t> Property::number(const Deadline& deadline) {
  TRY(const auto values, numbers(deadline));
  return values.empty() ? 0 : values.front();
}

}  // namespace offstage::x11
