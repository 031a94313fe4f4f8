#include "apps/doctor/checks.hpp"
#include "messages/text/text.hpp"
#include "platform/atspi/registry.hpp"
#include "platform/x11/connection.hpp"

namespace offstage::doctor {
namespace {

using namespace std::chrono_literals;
using enum Finding::State;

constexpr auto answer_limit = 10s;
constexpr const char* from_the_desktop = "run offstage from a terminal on that desktop, as its user";

/// `trouble` is how much it matters if it does not work.
Finding check_display(const Environment& environment, Finding::State trouble) {
  const std::string check = "your desktop";
  const bool wayland = !environment.get("WAYLAND_DISPLAY").empty();
  if (wayland && environment.get("DISPLAY").empty()) {
    return {check, ok,
            "Wayland with no XWayland: windows take no keys and give no pixels, and there is no bar",
            "use offstage console in place of the bar, and the private desktop for keys and pixels"};
  }
  const Deadline deadline = Deadline::after(answer_limit);
  const auto x = x11::Connection::open(environment.variables, deadline);
  if (!x) return {check, trouble, x.error().message, from_the_desktop};
  if (wayland || (*x)->server() != x11::Server::ordinary)
    return {check, ok, "Wayland: only XWayland windows take keys and give pixels"};
  if (x11::Property(**x, (*x)->root(), "_NET_SUPPORTING_WM_CHECK").number(deadline).value_or(0) == 0) {
    return {check, trouble, "the display has no window manager that lists its windows",
            "start one, such as openbox"};
  }
  return {check, ok, "X11 at " + escape(environment.get("DISPLAY"))};
}

Finding check_accessibility(const Environment& environment, Finding::State trouble) {
  const std::string check = "its accessibility";
  const std::string bus = environment.get("DBUS_SESSION_BUS_ADDRESS");
  if (bus.empty()) return {check, trouble, "DBUS_SESSION_BUS_ADDRESS is not set", from_the_desktop};
  if (const auto reached = atspi::Bus::open(bus, atspi::Bus::Peer::broker); !reached)
    return {check, trouble, reached.error().message, from_the_desktop};
  const Deadline deadline = Deadline::after(answer_limit);
  if (const auto address = atspi::find_address(bus, deadline); !address)
    return {check, trouble, address.error().message, "sudo apt install at-spi2-core, and log in again"};
  for (const auto& [name, value] : {std::pair{"NO_AT_BRIDGE", "1"}, {"GTK_A11Y", "none"}}) {
    if (environment.get(name) != value) continue;
    return {check, trouble, fmt::format("{}={} keeps GTK applications from giving a tree", name, value),
            "remove it from your profile or /etc/environment, and log in again"};
  }
  if (atspi::is_switched_on(bus, deadline).value_or(false)) return {check, ok, "it is switched on"};
  return {check, off, "it is switched off, so Qt applications and browsers give no tree",
          "with permissions.accessibility, Offstage switches it on at the first read; restart those after "
          "that"};
}

Finding check_permission(std::string_view key, bool granted, std::string_view allows) {
  const std::string check = fmt::format("permissions.{}", key);
  if (granted) return {check, ok, fmt::format("agents may {}", allows)};
  return {check, off, fmt::format("agents may not {}", allows),
          fmt::format("offstage config set {} true", check)};
}

}  // namespace

Findings check_desktop(const Patient& patient) {
  const Environment& environment = patient.environment;
  const auto [accessibility, screen_recording] = patient.settings.permissions;
  Findings findings;
  if (environment.get("DISPLAY").empty() && environment.get("WAYLAND_DISPLAY").empty()) {
    findings.push_back({"your desktop", off,
                        "DISPLAY is not set, so only private desktops and the browser work",
                        from_the_desktop});
  } else {
    findings.push_back(check_display(environment, accessibility || screen_recording ? broken : off));
    findings.push_back(check_accessibility(environment, accessibility ? broken : off));
  }
  findings.push_back(check_permission("accessibility", accessibility, "read and operate your own windows"));
  findings.push_back(
      check_permission("screen_recording", screen_recording, "see the pixels of your own windows"));
  return findings;
}

}  // namespace offstage::doctor
