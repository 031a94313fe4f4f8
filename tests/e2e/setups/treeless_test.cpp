#include "tests/e2e/policy/person.hpp"
#include "tests/e2e/setups/form.hpp"

namespace offstage::test {
namespace {

/// The node of a read whose name holds these words, which must be marked as read from pixels.
Json phrase_in(const Json& read, const std::string& words) {
  CAPTURE(read.value("text", ""));
  const Json& nodes = read.at("nodes");
  const auto found = std::ranges::find_if(
      nodes, [&](const Json& node) { return Contains(words).match(node.value("name", "")); });
  REQUIRE(found != nodes.end());
  CHECK_THAT((*found)["states"].dump(), Contains("from_pixels"));
  return *found;
}

std::string accessibility_switch(Display& display, std::vector<std::string> request) {
  request.insert(request.begin() + 1, {"string:org.a11y.Status", "string:IsEnabled"});
  request.insert(request.begin(), {"dbus-send", "--print-reply", "--dest=org.a11y.Bus", "/org/a11y/bus"});
  return display.run(request);
}

void switch_off(Display& display) {
  accessibility_switch(display, {"org.freedesktop.DBus.Properties.Set", "variant:boolean:false"});
}

}  // namespace

TEST_CASE("a covered Tk window is read from its pixels with permission, and its words can be clicked") {
  Display display;
  display.launch(python_program("desktop/probes/tk.py"));
  const std::string window = display.await_window("^Probe");
  display.cover();
  Offstage offstage{all_allowed, display.variables()};
  const Json id{{"windowID", await_listed(offstage, "Probe")["windowID"]}};
  const Json ref = phrase_in(offstage.must_call("read_screen_ax", id), "Press")["ref"];
  CHECK(offstage.must_call("perform", {{"action", "click"}, {"ref", ref}})["outcome"] == "changed");
  CHECK(offstage.must_call("perform", click("Press"))["outcome"] == "changed");
  CHECK_THAT(display.run({"xdotool", "getwindowname", window}), Contains("click=2;"));

  INFO("words that may be misread are never taken for harmless");
  offstage.must_run({"config", "set", "policy.preset", "trusted"});
  CHECK(offstage.call("perform", click("Press"))["code"] == "needs_approval");

  offstage.must_run({"config", "set", "permissions.screen_recording", "false"});
  const Json blind = offstage.must_call("read_screen_ax", id);
  CHECK(blind["nodes"].empty());
  CHECK_THAT(blind.value("text", ""), Contains("screen_recording permission is off"));
  CHECK(offstage.call("perform", {{"action", "click"}, {"ref", ref}})["code"] == "permission");
}

TEST_CASE("xterm is read from its pixels, and a ref to words that have gone is stale") {
  Offstage offstage;
  offstage.write("talk.sh", "echo Waiting for orders\nread line\nclear\necho Parcel delivered\nread line\n");
  install_app(offstage, "talk", {"xterm", "-fa", "DejaVu Sans Mono", "-fs", "11", "-e", "sh", "talk.sh"});
  approved(offstage, "open_app", {{"app", "talk"}});
  offstage.must_call("wait", {{"text", "Waiting for orders"}, {"seconds", 60}});
  const Json ref = phrase_in(offstage.must_call("read_screen_ax"), "Waiting for orders")["ref"];
  approved(offstage, "perform", {{"action", "shortcut"}, {"keys", "Enter"}});
  offstage.must_call("wait", {{"text", "Parcel delivered"}, {"seconds", 60}});
  CHECK(offstage.call("perform", {{"action", "click"}, {"ref", ref}})["code"] == "stale_ref");
}

TEST_CASE(
    "the words on a canvas are read beside the tree, and a click on them that does nothing is unchanged") {
  Offstage offstage;
  offstage.write(".config/gtk-3.0/settings.ini",
                 fmt::format("[Settings]\ngtk-application-prefer-dark-theme={}\n", GENERATE(0, 1)));
  Form form{offstage, "viewer", {"Connect", "Settings"}};
  form.call("wait", {{"text", "Settings"}, {"seconds", 60}});
  const Json read = form.call("read_screen_ax");
  CHECK_THAT(read.value("text", ""), Contains("button \"Add\""));
  CHECK(form.perform({{"action", "click"}, {"ref", phrase_in(read, "Settings")["ref"]}})["outcome"] ==
        "unchanged");
  CHECK(form.log() == "ready\npress 1\n");
}

TEST_CASE("accessibility is switched on only with permission, and what that cannot mend has its fix named") {
  Display display;
  switch_off(display);
  const posix::Process& first = display.launch(python_program("desktop/probes/qt.py", {"6"}));
  Offstage offstage{"[policy]\npreset = \"autonomous\"\n[permissions]\nscreen_recording = true\n",
                    display.variables()};
  const Json id{{"windowID", await_listed(offstage, "Probe")["windowID"]}};
  offstage.must_call("screenshot", id);
  CHECK(offstage.call("read_screen_ax", id)["code"] == "permission");
  CHECK_THAT(accessibility_switch(display, {"org.freedesktop.DBus.Properties.Get"}), Contains("false"));

  offstage.must_run({"config", "set", "permissions.accessibility", "true"});
  const std::string view = offstage.must_call("read_screen_ax", id).value("text", "");
  // On Debian 13, Qt notices the switch while it runs.
  if (display.version_of("qt6-qpa-plugins").starts_with("6.4."))
    CHECK_THAT(view, Contains("the person can start it again"));
  CHECK_THAT(accessibility_switch(display, {"org.freedesktop.DBus.Properties.Get"}), Contains("true"));
  first.terminate(std::chrono::seconds{10});
  REQUIRE(eventually([&] { return offstage.call("list_windows")["windows"].empty(); }));
  display.launch(python_program("desktop/probes/qt.py", {"6"}));
  const std::string window = display.await_window("^Probe");
  const Json again{{"windowID", await_listed(offstage, "Probe")["windowID"]}};
  CHECK(eventually([&] {
    return Contains("button \"Press\"").match(offstage.call("read_screen_ax", again).value("text", ""));
  }));
  offstage.must_call("perform", {{"action", "click"}, {"role", "button"}, {"name", "Press"}});
  CHECK(eventually(
      [&] { return Contains("click=1;").match(display.run({"xdotool", "getwindowname", window})); }));

  Form mute{offstage, "mute", display, {{"NO_AT_BRIDGE", "1"}}};
  CHECK_THAT(mute.call("read_screen_ax").value("text", ""), Contains("start it again without NO_AT_BRIDGE"));
}

TEST_CASE("a Chromium that was started without accessibility is read from its pixels, and the fix is named",
          "[.long]") {
  Display display;
  switch_off(display);
  Offstage offstage{all_allowed, display.variables()};
  const posix::Path page = offstage.write("page.html", "<title>Plain</title><h1>Parcel delivered</h1>");
  display.launch({"chromium", "--no-sandbox", "--test-type", "--no-first-run", "--password-store=basic",
                  "--disable-gpu", "--disable-background-networking", "--no-proxy-server",
                  "--host-resolver-rules=MAP * ~NOTFOUND", page});
  const Json id = await_listed(offstage, "Plain")["windowID"];
  offstage.must_call("wait", {{"windowID", id}, {"text", "Parcel delivered"}, {"seconds", 120}});
  const Json read = offstage.must_call("read_screen_ax");
  CHECK_THAT(read.value("text", ""), Contains("--force-renderer-accessibility"));
  phrase_in(read, "Parcel delivered");
}

}  // namespace offstage::test
