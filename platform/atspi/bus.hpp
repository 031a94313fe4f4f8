#pragma once

#include <functional>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include <systemd/sd-bus.h>

#include "messages/model/deadline.hpp"
#include "messages/model/geometry.hpp"

namespace offstage::atspi {

/// Something on a bus.
struct Object {
  std::string owner;
  std::string path;

  bool operator==(const Object&) const = default;

  /// AT-SPI's "nothing" is a path of its own.
  bool exists() const { return !path.empty() && !path.ends_with("/null"); }
};

/// A reply, read from front to back. An error, or a value of another type, reads as zero or empty.
class Answer {
 public:
  explicit Answer(sd_bus_message* message) : message_{message} {}

  bool ok() const { return sd_bus_message_is_method_error(message_, nullptr) == 0; }

  std::string text();
  int integer() { return basic<std::int32_t>('i'); }
  std::uint32_t natural() { return basic<std::uint32_t>('u'); }
  bool truth() { return basic<int>('b') != 0; }
  double real() { return basic<double>('d'); }
  Object object();
  std::vector<Object> objects();
  Rect rect();

  /// Steps into the array, structure or variant that comes next; false if there is none.
  bool enter();
  void leave() { sd_bus_message_exit_container(message_); }

 private:
  template <class T>
  T basic(char type) {
    T value{};
    sd_bus_message_read_basic(message_, type, static_cast<void*>(&value));
    return value;
  }

  sd_bus_message* message_;
};

struct Method {
  const char* interface;
  const char* name;
  const char* signature = "";
};

/// A D-Bus connection on which many calls are in flight at once. For one thread at a time.
class Bus {
 public:
  using OnAnswer = std::function<void(Answer&)>;
  enum class Peer : std::uint8_t { broker, application };

  static Result<std::unique_ptr<Bus>> open(const std::string& address, Peer peer);

  explicit Bus(sd_bus* bus) : bus_{bus, sd_bus_close_unref} {}

  /// Queues a call. `finish` runs `then` with its answer, and `then` may make more calls.
  template <class... Arguments>
  void call(const Object& object, Method method, OnAnswer then, Arguments... arguments) {
    sd_bus_message* message = nullptr;
    const bool made = sd_bus_message_new_method_call(
                          bus_.get(), &message, object.owner.empty() ? nullptr : object.owner.c_str(),
                          object.path.c_str(), method.interface, method.name) >= 0 &&
                      sd_bus_message_append(message, method.signature, arguments...) >= 0;
    if (made) send(message, std::move(then));
    sd_bus_message_unref(message);
  }

  /// Queues the reading of a property.
  void get(const Object& object, Method property, OnAnswer then);

  /// Waits for every answer. If it fails, those still missing are forgotten.
  Result<> finish(const Deadline& deadline);

  /// One call, whose answer is read with a member of `Answer`.
  template <class T, class... Arguments>
  Result<T> ask(const Object& object, Method method, T (Answer::*read)(), const Deadline& deadline,
                Arguments... arguments) {
    T value{};
    call(object, method, [&](Answer& answer) { value = (answer.*read)(); }, arguments...);
    ENSURE(finish(deadline));
    return value;
  }

  template <class T>
  Result<T> property(const Object& object, Method name, T (Answer::*read)(), const Deadline& deadline) {
    T value{};
    get(object, name, [&](Answer& answer) { value = (answer.*read)(); });
    ENSURE(finish(deadline));
    return value;
  }

  bool is_open() const { return sd_bus_is_open(bus_.get()) > 0; }

 private:
  void send(sd_bus_message* message, OnAnswer then);
  Result<> step(const Deadline& deadline);

  std::unique_ptr<sd_bus, decltype(&sd_bus_close_unref)> bus_;
  std::unordered_map<std::uint64_t, OnAnswer> waiting_;
};

}  // namespace offstage::atspi
