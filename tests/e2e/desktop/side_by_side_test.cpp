#include <iostream>

#include "messages/wire/json.hpp"
#include "tests/e2e/desktop/probe.hpp"
#include "tests/support/xorg.hpp"

// These take many minutes. scripts/desktop-stress runs them.

namespace offstage::test {
namespace {

/// A real X server whose keyboard and mouse are sockets in a folder. A server grab holds back XTEST, but not
/// these, as it does not hold back hardware.
Display::Options xorg_with_devices(const posix::Path& folder) {
  const std::string sections = fmt::format(R"(
Section "Screen"
  Identifier "screen"
  Device "card"
  DefaultDepth 24
  SubSection "Display"
    Virtual 1280 900
  EndSubSection
EndSection
Section "InputDevice"
  Identifier "keyboard"
  Driver "inputtest"
  Option "SocketPath" "{0}/keyboard"
  Option "DeviceType" "Keyboard"
EndSection
Section "InputDevice"
  Identifier "mouse"
  Driver "inputtest"
  Option "SocketPath" "{0}/mouse"
  Option "DeviceType" "Pointer"
  Option "AccelerationScheme" "none"
EndSection
Section "ServerLayout"
  Identifier "layout"
  Screen "screen"
  InputDevice "keyboard" "CoreKeyboard"
  InputDevice "mouse" "CorePointer"
EndSection
)",
                                           folder.string());
  return {.server = dummy_xorg(folder, sections)};
}

/// The person works in a window of their own, over the agent's.
class SideBySide {
 public:
  SideBySide(std::string_view toolkit, int characters) : kind_{probe_kind(toolkit)} {
    display.launch(probe_script("own_window.py"));
    const std::string own = display.await_window("Own window");
    // A held key repeats when a loaded machine delays its release.
    display.run({"xset", "r", "off"});
    display.run({"xdotool", "windowactivate", "--sync", own});
    watcher_.emplace(display, own);
    agent.use("Probe");
    display.launch(probe_script("person.py", {devices_.path(), std::to_string(characters)}));
  }

  Aim aim(const char* part) { return agent.at(*kind_.parts.at(part).role, kind_.parts.at(part).name); }

  /// Checks the person's text and focus, and gives how many presses they made and how many arrived.
  std::pair<int, int> finish() {
    must(posix::replace_file(devices_.path() / "stop", ""));
    REQUIRE(eventually([this] { return content_of(devices_.path() / "done").ends_with('}'); }, 20min));
    const Json done = Json::parse(content_of(devices_.path() / "done"));
    const auto arrived = [this] { return static_cast<int>(content_of(display.home() / "presses").size()); };
    eventually([&] { return arrived() >= done["presses"]; }, 2s);
    CHECK(content_of(display.home() / "typed") == done["typed"].get<std::string>());
    CHECK(watcher_->take_losses() == 0);
    return {done["presses"], arrived()};
  }

 private:
  posix::TempFolder devices_ = must(posix::TempFolder::make("offstage-devices-", "/tmp"));
  const ProbeKind& kind_;

 public:
  Display display{xorg_with_devices(devices_.path())};
  Probe probe{display, kind_};
  Driver agent{SurfaceKind::desktop, display.variables()};

 private:
  std::optional<FocusWatcher> watcher_;
};

/// Tries again for as long as the person is in the way, as the refusal suggests. Nothing has been sent then.
Route insist(Driver& agent, const Action& action, const Aim& at) {
  for (;;) {
    const auto route = agent.perform(action, at);
    if (route || route.error().message.find("try again later") == std::string::npos) return must(route);
  }
}

void check_side_by_side(const char* toolkit) {
  constexpr int characters = 2000;
  constexpr int clicks = 500;
  SideBySide desk{toolkit, characters};
  const Aim field = desk.aim("field");
  // A position makes it a real click, where an element would be pressed through accessibility.
  const Aim button{{}, desk.agent.find(Role::button, "Press").box.centre()};
  std::string typed;
  Route route{};
  for (int click = 0; click < clicks; ++click) {
    const std::string part = fmt::format("{}{:02}@", click % 2 == 0 ? 'k' : 'K', click % 100);
    CHECK(insist(desk.agent, with_text(Verb::type, part), field) == Route::addressed_events);
    typed += part;
    route = insist(desk.agent, {}, button);
  }
  REQUIRE(typed.size() == characters);
  CHECK(desk.probe.notes("text", typed));
  CHECK(desk.probe.notes("click", std::to_string(clicks)));
  const auto [made, arrived] = desk.finish();
  CHECK(arrived == made);
  std::cout << fmt::format("{}: {} clicks by {}; {} of the person's {} presses arrived\n", toolkit, clicks,
                           name_of(route), arrived, made);
}

}  // namespace

TEST_CASE("a person and an agent in GTK 3 type and click at once, and no input goes astray",
          "[.][side-by-side]") {
  check_side_by_side("GTK 3");
}

TEST_CASE("a person and an agent in Chromium type and click at once, and no input goes astray",
          "[.][side-by-side]") {
  check_side_by_side("Chromium");
}

TEST_CASE("borrowing the pointer loses at most one in a thousand of the person's presses",
          "[.][lost-presses]") {
  constexpr int clicks = 5000;
  SideBySide desk{"GTK 3", 0};
  const Intent intent{
      {}, SurfaceKind::desktop, desk.agent.window, {{}, desk.agent.find(Role::button, "Press").box.centre()}};
  const Subject subject{.window = desk.agent.read().window};
  for (int click = 0; click < clicks; ++click) {
    // It waits for its turn itself, and sends nothing if that does not come.
    Result<Attempt> sent;
    do {
      sent = desk.agent.handles.input->send(Route::borrowed_pointer, intent, subject, soon());
    } while (!sent && sent.error().code == ErrorCode::no_route);
    must(sent);
    // Forty clicks a second is far more than any agent makes.
    std::this_thread::sleep_for(25ms);
  }
  CHECK(desk.probe.notes("click", std::to_string(clicks)));
  const auto [made, arrived] = desk.finish();
  CHECK(arrived <= made);
  CHECK((made - arrived) * 1000 <= made);
  std::cout << fmt::format("{} borrowed clicks; {} of the person's {} presses arrived\n", clicks, arrived,
                           made);
}

}  // namespace offstage::test
