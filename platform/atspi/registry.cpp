#include "platform/atspi/registry.hpp"

#include <algorithm>
#include <csignal>

#include "platform/atspi/protocol.hpp"

namespace offstage::atspi {
namespace {

using namespace std::chrono_literals;

constexpr auto held_connection_limit = 20ms;

Object launcher() { return {"org.a11y.Bus", "/org/a11y/bus"}; }

}  // namespace

Result<std::string> find_address(const std::string& session_bus, const Deadline& deadline) {
  TRY(const auto bus, Bus::open(session_bus, Bus::Peer::broker));
  auto address = bus->ask(launcher(), {"org.a11y.Bus", "GetAddress"}, &Answer::text, deadline);
  ENSURE(deadline.not_stopped());
  if (address && !address->empty()) return address;
  if (!address && address.error().code == ErrorCode::not_responding)
    return fail(ErrorCode::not_responding, "the desktop's session bus does not answer");
  return fail(ErrorCode::unavailable, "the session has no accessibility bus; install at-spi2-core");
}

Result<bool> is_switched_on(const std::string& session_bus, const Deadline& deadline) {
  TRY(const auto bus, Bus::open(session_bus, Bus::Peer::broker));
  return bus->property(launcher(), {"org.a11y.Status", "IsEnabled"}, &Answer::truth, deadline);
}

Result<> switch_on(const std::string& session_bus, const Deadline& deadline) {
  TRY(const auto bus, Bus::open(session_bus, Bus::Peer::broker));
  bus->call(launcher(), set_property, {}, "org.a11y.Status", "IsEnabled", "b", 1);
  return bus->finish(deadline);
}

Result<Registry> Registry::open(const std::string& address) {
  Registry registry;
  registry.address_ = address;
  TRY(registry.bus_, Bus::open(address, Bus::Peer::broker));
  return registry;
}

Result<std::vector<Member>> Registry::members(const Deadline& deadline) {
  const auto roots =
      bus_->ask({"org.a11y.atspi.Registry", root_path}, accessible::children, &Answer::objects, deadline);
  ENSURE(deadline.not_stopped());
  if (!roots) return fail(ErrorCode::unavailable, "the desktop's accessibility bus does not answer");
  std::vector<Member> all;
  for (const Object& root : *roots) {
    const auto keep = [&all, &root](Answer& answer) {
      if (answer.ok()) all.push_back({root, static_cast<int>(answer.natural())});
    };
    bus_->call({"org.freedesktop.DBus", "/org/freedesktop/DBus"},
               {"org.freedesktop.DBus", "GetConnectionUnixProcessID", "s"}, keep, root.owner.c_str());
  }
  ENSURE(bus_->finish(deadline));
  return all;
}

Result<std::optional<Object>> Registry::find_root(int pid, const Deadline& deadline) {
  TRY(const auto all, members(deadline));
  const auto found = std::ranges::find(all.rbegin(), all.rend(), pid, &Member::pid);
  return found == all.rend() ? std::nullopt : std::optional{found->root};
}

void Registry::connect(Known& known) {
  known.application.bus = bus_;
  if (known.address.empty()) return;
  if (auto direct = Bus::open(known.address, Bus::Peer::application))
    known.application.bus = std::move(*direct);
}

Result<std::optional<Application>> Registry::find(int pid, const Deadline& deadline) {
  if (const auto found = known_.find(pid);
      found != known_.end() && found->second.application.bus->is_open()) {
    Known& known = found->second;
    const auto& [bus, root] = known.application;
    if (std::exchange(known.acted, false) && bus != bus_ &&
        !bus->ask(root, accessible::role, &Answer::natural, deadline.within(held_connection_limit))) {
      connect(known);
    }
    return known.application;
  }
  std::erase_if(known_, [](const auto& entry) { return ::kill(entry.first, 0) != 0; });
  TRY(const auto root, find_root(pid, deadline));
  if (!root) return std::nullopt;
  Known known{{.root = *root}};
  // GTK's bridge counts whoever asks this as a screen reader until they hang up, and meanwhile reports every
  // key. That slows typing, and deadlocks the application if a dialog holds one of its connections.
  TRY(const auto briefly, Bus::open(address_, Bus::Peer::broker));
  TRY(known.address, briefly->ask(*root, {"org.a11y.atspi.Application", "GetApplicationBusAddress"},
                                  &Answer::text, deadline));
  connect(known);
  return (known_[pid] = std::move(known)).application;
}

void Registry::note_action(int pid) {
  if (const auto found = known_.find(pid); found != known_.end()) found->second.acted = true;
}

}  // namespace offstage::atspi
