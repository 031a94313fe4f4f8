#include "platform/atspi/bus.hpp"

#include <cerrno>

#include "messages/text/text.hpp"
#include "platform/posix/fd.hpp"
#include "platform/posix/wait.hpp"

namespace offstage::atspi {
namespace {

tl::unexpected<Error> lost() { return fail(ErrorCode::no_window, "the application has gone"); }

}  // namespace

std::string Answer::text() {
  const char* value = basic<const char*>('s');
  return value != nullptr && ok() ? value : "";
}

Object Answer::object() {
  const char* owner = "";
  const char* path = "";
  sd_bus_message_read(message_, "(so)", &owner, &path);
  return {owner, path};
}

std::vector<Object> Answer::objects() {
  std::vector<Object> all;
  if (!enter()) return all;
  for (Object next = object(); !next.path.empty(); next = object()) {
    if (next.exists()) all.push_back(std::move(next));
  }
  leave();
  return all;
}

Rect Answer::rect() {
  Rect box;
  sd_bus_message_read(message_, "(iiii)", &box.x, &box.y, &box.width, &box.height);
  return box;
}

bool Answer::enter() {
  char type = 0;
  const char* contents = nullptr;
  return sd_bus_message_peek_type(message_, &type, &contents) > 0 && contents != nullptr &&
         sd_bus_message_enter_container(message_, type, contents) > 0;
}

Result<std::unique_ptr<Bus>> Bus::open(const std::string& address, Peer peer) {
  sd_bus* raw = nullptr;
  int status = sd_bus_new(&raw);
  auto bus = std::make_unique<Bus>(raw);
  if (status >= 0) status = sd_bus_set_address(raw, address.c_str());
  if (status >= 0) status = sd_bus_set_bus_client(raw, static_cast<int>(peer == Peer::broker));
  // An address can also name a program to run, and an application gives its own.
  if (!address.starts_with("unix:") || address.find(';') != std::string::npos) status = -EPROTONOSUPPORT;
  if (status >= 0) status = sd_bus_start(raw);
  if (status >= 0) return bus;
  errno = -status;
  return posix::fail_errno("connect to the bus " + quote(address));
}

void Bus::send(sd_bus_message* message, OnAnswer then) {
  std::uint64_t cookie = 0;
  if (sd_bus_send(bus_.get(), message, &cookie) >= 0) waiting_.emplace(cookie, std::move(then));
}

void Bus::get(const Object& object, Method property, OnAnswer then) {
  const auto unwrap = [then = std::move(then)](Answer& answer) {
    answer.enter();
    then(answer);
  };
  call(object, {"org.freedesktop.DBus.Properties", "Get", "ss"}, unwrap, property.interface, property.name);
}

Result<> Bus::step(const Deadline& deadline) {
  sd_bus_message* received = nullptr;
  const int progress = sd_bus_process(bus_.get(), &received);
  const std::unique_ptr<sd_bus_message, decltype(&sd_bus_message_unref)> message{received,
                                                                                 sd_bus_message_unref};
  if (progress < 0) return lost();
  if (std::uint64_t cookie = 0; message && sd_bus_message_get_reply_cookie(received, &cookie) >= 0) {
    Answer answer{received};
    if (auto call = waiting_.extract(cookie); call && call.mapped()) call.mapped()(answer);
  }
  if (progress == 0) {
    pollfd socket{sd_bus_get_fd(bus_.get()), static_cast<short>(sd_bus_get_events(bus_.get())), 0};
    ENSURE(posix::wait_for({&socket, 1}, deadline));
  }
  if (waiting_.empty() || !deadline.passed()) return deadline.not_stopped();
  return fail(ErrorCode::not_responding, "the application does not answer; it may be busy or frozen");
}

Result<> Bus::finish(const Deadline& deadline) {
  Result<> outcome;
  while (outcome && !waiting_.empty()) outcome = step(deadline);
  waiting_.clear();
  if (outcome && !is_open()) return lost();
  return outcome;
}

}  // namespace offstage::atspi
