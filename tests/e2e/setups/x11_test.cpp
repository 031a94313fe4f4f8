#include "tests/e2e/setups/form.hpp"
#include "tests/support/xorg.hpp"

namespace offstage::test {
namespace {

/// Openbox would still be moving a window that it has already unmapped.
Display::Options without_animation(Display::Options options) {
  options.files[".config/openbox/rc.xml"] =
      R"(<openbox_config xmlns="http://openbox.org/3.4/rc"><theme><animateIconify>no</animateIconify></theme></openbox_config>)";
  return options;
}

/// A form on the person's display, which they move about while a session works in it.
class Roaming {
 public:
  explicit Roaming(Display::Options options) : display{without_animation(std::move(options))} {
    display.launch({"xcompmgr", "-n"});
  }

  /// Runs an `xdotool` command on the window, and waits until `xwininfo` shows its effect.
  void person(const std::string& command, std::vector<std::string> arguments, const std::string& effect) {
    arguments.insert(arguments.begin(), {"xdotool", command, "--", window});
    display.run(arguments);
    await(effect);
  }

  void await(const std::string& effect) {
    CAPTURE(effect);
    REQUIRE(eventually(
        [&] { return display.run({"xwininfo", "-id", window}).find(effect) != std::string::npos; }));
  }

  /// A click that only the borrowed pointer can make, at a distance from the window's left side.
  Json press(int x) {
    const Json pad = form.call("read_screen_ax", {{"find", "Pad"}})["nodes"].back()["box"];
    return {{"action", "click"}, {"x", x}, {"y", pad[1].get<int>() + 10}};
  }

  void check_out_of_sight() {
    CHECK(await_listed(offstage, "form")["lacks"] == Json{"pointer", "pixels"});
    CHECK(form.does(click("Add"), "add"));
    CHECK_THAT(form.perform(press(10)).value("text", ""),
               Contains("no_route") && Contains("minimised or on another workspace"));
    CHECK(form.call("screenshot")["code"] == "not_actionable");
    CHECK_THAT(display.run({"xwininfo", "-id", window}), !Contains("IsViewable"));
  }

  Display display;
  Offstage offstage{all_allowed, display.variables()};
  Form form{offstage, "form", display};
  std::string window = display.await_window("^form$");
};

void check_roaming(Roaming& scene) {
  Form& form = scene.form;
  const std::string cover = scene.display.cover();
  CHECK(form.does(scene.press(10), "press 0"));

  scene.person("windowminimize", {}, "IsUnMapped");
  scene.check_out_of_sight();
  scene.person("windowactivate", {}, "IsViewable");
  scene.person("set_desktop_for_window", {"1"}, "Map State: IsUn");
  scene.check_out_of_sight();
  scene.person("set_desktop_for_window", {"0"}, "IsViewable");

  scene.person("windowmove", {"-250", "100"}, "Absolute upper-left X:  -2");
  scene.display.run({"xdotool", "windowactivate", "--sync", cover});
  const DesktopState before = scene.display.state();
  CHECK(form.does(scene.press(350), "press 1"));
  CHECK_THAT(form.perform(scene.press(10)).value("text", ""), Contains("off the screen"));
  CHECK(form.call("screenshot")["outcome"] == "ok");
  CHECK(scene.display.state() == before);

  INFO("a ref from before the window went full-screen still hits its element");
  const Json ref = form.call("read_screen_ax", {{"find", "Pad"}})["nodes"].back()["ref"];
  scene.display.run({"wmctrl", "-i", "-r", scene.window, "-b", "add,fullscreen"});
  scene.await("Width: 1280");
  REQUIRE(eventually(
      [&] { return form.call("read_screen_ax", {{"find", "Pad"}})["nodes"].back()["box"][2] == 1280; }));
  CHECK(form.does({{"action", "click"}, {"ref", ref}}, "press 3"));
  CHECK(posix::read_file_if_any(scene.display.home() / "typed") == "");
}

Display::Options xorg_in(const posix::Path& folder) {
  return {.server = dummy_xorg(folder),
          .setup = {{"xrandr", "--newmode", "wide", "95", "1280", "1352", "1480", "1680", "900", "903", "913",
                     "934"},
                    {"xrandr", "--addmode", "DUMMY0", "wide"},
                    {"xrandr", "--output", "DUMMY0", "--mode", "wide"}}};
}

}  // namespace

TEST_CASE(
    "under a compositing manager, a window is followed as it is minimised, moved and made full-screen") {
  Roaming scene{{}};
  check_roaming(scene);
}

TEST_CASE("on Xorg, a window is followed as it is minimised, moved and made full-screen", "[.long]") {
  const auto folder = must(posix::TempFolder::make("offstage-xorg"));
  Roaming scene{xorg_in(folder.path())};
  check_roaming(scene);
}

TEST_CASE("on Xorg, a monitor that is plugged in is used, and a click never goes where no monitor is",
          "[.long]") {
  const auto folder = must(posix::TempFolder::make("offstage-xorg"));
  Roaming scene{xorg_in(folder.path())};
  CHECK(scene.form.does(scene.press(10), "press 0"));
  scene.display.run({"xrandr", "--addmode", "DUMMY1", "800x600"});
  scene.display.run({"xrandr", "--output", "DUMMY1", "--mode", "800x600", "--right-of", "DUMMY0"});
  scene.person("windowmove", {"1500", "100"}, "Absolute upper-left X:  15");
  const DesktopState before = scene.display.state();
  CHECK(scene.form.does(scene.press(350), "press 1"));
  CHECK(scene.display.state() == before);
  CHECK_THAT(scene.offstage.must_call("screenshot", {{"screen", true}}).value("text", ""),
             Contains("2080x900"));

  scene.person("windowmove", {"1500", "520"}, "Absolute upper-left Y:  5");
  CHECK_THAT(scene.form.perform(scene.press(10)).value("text", ""), Contains("off the screen"));
  CHECK(scene.form.log() == "ready\npress 0\npress 1\n");
}

}  // namespace offstage::test
