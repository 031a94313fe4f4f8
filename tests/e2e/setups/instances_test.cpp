#include "tests/e2e/engine/editor.hpp"
#include "tests/e2e/setups/form.hpp"

namespace offstage::test {
namespace {

/// The person has `theirs` open by `command`. The agent opens `ours` in the same application.
void check_kept_apart(Display& display, Offstage& offstage, const std::string& app,
                      std::vector<std::string> command, const std::string& theirs, const std::string& ours) {
  command.push_back(offstage.write(theirs, "theirs"));
  offstage.write(ours, "ours");
  const int persons = display.launch(command).pid();
  display.await_window("theirs");
  const auto windows = [&display] { return display.run({"xprop", "-root", "_NET_CLIENT_LIST"}); };
  const std::string before = windows();

  create_symlink(offstage.home() / theirs, offstage.home() / "link");
  for (const std::string& file : {theirs, std::string{"link"}}) {
    const Json refused = offstage.call("open_app", {{"app", app}, {"files", {file}}});
    CAPTURE(refused);
    CHECK(refused.value("code", "") == "busy");
  }
  const int opened = pid_of(offstage.must_call("open_app", {{"app", app}, {"files", {ours}}}));
  CHECK(descendants_of(offstage.daemon_pid()).contains(opened));
  CHECK(windows() == before);
  CHECK(is_alive(persons));
}

}  // namespace

TEST_CASE(
    "an editor that the person is running opens apart from theirs, but not on the file that they have open") {
  Display display;
  Offstage offstage{Offstage::autonomous, display.variables()};
  const auto setting = [&](const char* verb, std::vector<std::string> more) {
    more.insert(more.begin(), {"gsettings", verb, "org.xfce.mousepad.preferences.view"});
    return display.run(more);
  };
  setting("set", {"show-line-numbers", "true"});
  check_kept_apart(display, offstage, "mousepad", {"mousepad"}, "theirs.txt", "ours.txt");

  INFO("a private desktop has the person's settings, and cannot change them");
  const auto privately = [&offstage](const std::string& verb, const std::string& value) {
    return offstage.must_run(
        {"exec", "--", "sh", "-c",
         fmt::format("gsettings {} org.xfce.mousepad.preferences.view show-line-numbers {}", verb, value)});
  };
  CHECK(privately("get", "") == "true\n");
  privately("set", "false");
  CHECK(privately("get", "") == "false\n");
  offstage.must_run({"shutdown"});
  CHECK(setting("get", {"show-line-numbers"}) == "true");
}

TEST_CASE("LibreOffice and FeatherPad open apart from the copies that the person is running", "[.long]") {
  Display display;
  Offstage offstage{Offstage::autonomous, display.variables()};
  SECTION("LibreOffice") {
    check_kept_apart(display, offstage, "libreoffice-calc",
                     {"soffice", "--nologo", "--infilter=CSV:44,34,76"}, "theirs.csv", "ours.csv");
  }
  SECTION("FeatherPad") {
    check_kept_apart(display, offstage, "featherpad", {"featherpad"}, "theirs.txt", "ours.txt");
  }
}

}  // namespace offstage::test
