#include "tests/e2e/setups/wayland.hpp"

#include "tests/e2e/engine/editor.hpp"
#include "tests/support/site.hpp"

namespace offstage::test {
namespace {

Json fill(const std::string& name, const std::string& text) {
  return {{"action", "fill"}, {"name", name}, {"text", text}};
}

Json shortcut(const std::string& keys) { return {{"action", "shortcut"}, {"keys", keys}}; }

void check_refused(const Json& result) {
  CAPTURE(result);
  CHECK(result.value("code", "") == "no_route");
  CHECK_THAT(result.value("text", ""),
             Contains("save and close the document") && Contains("private desktop"));
}

void check_native_window(Offstage& offstage, Form& form) {
  CHECK(form.window["lacks"] == Json{"keys", "pointer", "pixels"});
  CHECK_THAT(offstage.call("list_windows").value("text", ""),
             Contains("desktop, no keys, no pointer, no pixels)"));
  CHECK_THAT(form.call("read_screen_ax").value("text", ""), Contains("Added nothing"));
  CHECK_THAT(form.perform(click("Add")).value("text", ""),
             StartsWith("changed") && Contains("an odd number"));
  CHECK(form.perform(click("Idle"))["outcome"] == "unchanged");
  CHECK(form.does(fill("Note", "Grüße"), "text Grüße"));
  CHECK(form.does(click("Mark"), "mark"));
  CHECK(form.does(shortcut("ctrl+k"), "mark"));

  const std::string before = form.log();
  check_refused(form.perform(click("Pad")));
  check_refused(form.perform(shortcut("F5")));
  check_refused(form.perform({{"action", "close"}}));
  check_refused(form.call("screenshot"));
  check_refused(offstage.call("screenshot", {{"screen", true}}));
  CHECK(form.log() == before);

  CHECK_THAT(form.perform(click("Ask")).value("text", ""), Contains("modal dialog"));
  CHECK(form.perform(click("Add"))["code"] == "not_actionable");
  CHECK(offstage.call("perform", click("Yes"), form.window["title"])["outcome"] == "changed");
  CHECK(form.log() == before + "answer 1\n");
}

void check_both_kinds(Wayland& wayland) {
  Offstage offstage{all_allowed, wayland.variables};
  Variables on_x = wayland.variables;
  on_x["GDK_BACKEND"] = "x11";
  Form old{offstage, "old", wayland.host, on_x};
  Form native{offstage, "native", wayland.host, wayland.variables};
  CHECK(offstage.call("list_windows")["windows"].size() == 2);
  check_native_window(offstage, native);

  CHECK(old.does(click("Add"), "add"));
  CHECK(old.does({{"action", "type"}, {"name", "Note"}, {"text", "keys"}}, "text keys"));
  const int width = old.call("read_screen_ax", {{"find", "Pad"}})["nodes"].back()["box"][2];
  if (wayland.host.version_of("xwayland").starts_with("22.")) {
    CHECK(old.window["lacks"].empty());
    CHECK(old.does(click("Pad"), fmt::format("press {}", width / 2 / 200)));
  } else {
    CHECK(old.window["lacks"] == Json{"pointer"});
    CHECK(old.perform(click("Pad"))["code"] == "no_route");
  }
  CHECK(old.call("screenshot")["outcome"] == "ok");
}

void check_calc(Wayland& wayland) {
  Offstage offstage{all_allowed, wayland.variables};
  const posix::Path file = offstage.write("prices.csv", "pears,3\nold,9\n");
  wayland.host.launch({"soffice", "--norestore", "--nologo", "--infilter=CSV:44,34,76", file},
                      wayland.variables);
  const Json window = await_listed(offstage, "prices.csv");
  offstage.must_call("wait", {{"windowID", window["windowID"]}, {"text", "pears"}, {"seconds", 120}});
  CHECK(offstage.must_call("perform", fill("A2", "plums\t4\nsum\t=B1+B2"))["outcome"] == "changed");
  offstage.must_call("perform", fill("B1", "5"));
  offstage.must_call("perform", fill("A1", ""));
  offstage.must_call("perform", click_save());
  offstage.must_call("wait", {{"text", "Use Text CSV Format"}, {"seconds", 60}});
  offstage.must_call("perform", click("Use Text CSV Format"));
  if (!comes_to_hold(offstage, "prices.csv", ",5\nplums,4\nsum,9\n")) FAIL(offstage.read("prices.csv"));
}

}  // namespace

TEST_CASE("under sway, native windows are worked through accessibility, and XWayland's by every route") {
  Wayland wayland{"sway"};
  check_both_kinds(wayland);
  CHECK(wayland.run({"sh", "-c", "swaymsg -t get_tree | jq -r '.. | select(.focused?) | .name'"}) != "old");
}

TEST_CASE("with no XWayland, native windows still work, and a frozen one hides no other") {
  Wayland wayland{"sway"};
  wayland.variables["DISPLAY"] = "";
  Offstage offstage{all_allowed, wayland.variables};
  const Form frozen{offstage, "frozen", wayland.host, wayland.variables};
  install_app(offstage, "opened", python_program("setups/form.py", {offstage.home() / "opened.log"}));
  ::kill(pid_of(frozen.window), SIGSTOP);
  offstage.must_call("open_app", {{"app", "opened"}, {"surface", "desktop"}});
  CHECK(offstage.must_call("perform", click("Add"))["route"] == "accessibility");
  CHECK(offstage.read("opened.log") == "ready\nadd\n");
  CHECK(offstage.call("list_windows", Json::object(), "frozen")["windows"].size() == 2);
}

TEST_CASE("under sway, the browser and a private desktop stay off the compositor, and the bar asks") {
  Wayland wayland{"sway"};
  Offstage offstage{Offstage::autonomous, wayland.variables};
  Site site;
  offstage.must_call("open_urls", {{"urls", {site.page("/", "<button onclick=this.remove()>Add</button>")}}});
  CHECK(offstage.call("perform", click("Add"))["outcome"] == "changed");
  Form form{offstage, "cli"};
  CHECK(form.does(click("Pad"), "press 1"));
  CHECK(wayland.run({"sh", "-c", "swaymsg -t get_tree | jq '[.. | .pid? // empty] | length'"}) == "0");

  offstage.must_run({"config", "set", "preview.bar", "true"});
  offstage.must_run({"config", "set", "policy.preset", "balanced"});
  Running asking = offstage.start({"call", "perform", fill("Note", "yes").dump()});
  offstage.await_approval();
  // Approve lies 130 pixels left of the card's lower right corner, and is enabled once the card has settled.
  const std::string press_approve =
      "eval $(xdotool search --onlyvisible --name 'Offstage card' getwindowgeometry --shell) && "
      "xdotool mousemove $((X + WIDTH - 130)) $((Y + HEIGHT - 22)) click 1 mousemove 0 0 || true";
  CHECK(eventually([&] {
    wayland.run({"sh", "-c", press_approve});
    return form.log().ends_with("text yes\n");
  }));
}

TEST_CASE("under sway, an open Calc sheet is edited and saved", "[.long]") {
  Wayland wayland{"sway"};
  check_calc(wayland);
}

TEST_CASE("under sway, native GTK 4 and Qt 6 windows are operated", "[.long]") {
  Wayland wayland{"sway"};
  const auto probe = GENERATE(python_program("desktop/probes/gtk.py", {"4.0"}),
                              python_program("desktop/probes/qt.py", {"6"}));
  CAPTURE(probe);
  Offstage offstage{all_allowed, wayland.variables};
  wayland.host.launch(probe, wayland.variables);
  offstage.must_call("read_screen_ax", {{"windowID", await_listed(offstage, "Probe")["windowID"]}});
  offstage.must_call("perform", click("Press"));
  offstage.must_call("perform", fill("Field", "pears"));
  const auto notes = [&wayland](const std::string& fact) {
    return eventually([&] { return Contains(fact).match(wayland.run({"swaymsg", "-t", "get_tree"})); });
  };
  CHECK(notes("click=1;"));
  CHECK(notes("text=pears;"));
  // GTK 4.8 gives a check box no action.
  const Json ticking = offstage.call("perform", fill("Agree", "true"));
  if (probe.back() == "4.0") {
    check_refused(ticking);
  } else {
    CHECK(notes("agree=True;"));
  }
}

TEST_CASE("under mutter, native and XWayland windows are operated", "[.long]") {
  Wayland wayland{"mutter"};
  check_both_kinds(wayland);
}

TEST_CASE("under mutter, an open Calc sheet is edited and saved", "[.long]") {
  Wayland wayland{"mutter"};
  check_calc(wayland);
}

}  // namespace offstage::test
