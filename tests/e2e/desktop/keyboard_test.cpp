#include "tests/e2e/desktop/probe.hpp"

namespace offstage::test {

TEST_CASE("characters outside the layout are typed exactly, and the keyboard's map is left as it was") {
  const std::string text = "ÉÀÇ ñ ß 你好 😀 @\\|~";
  Covered desk{GENERATE("GTK 3", "Qt 6", "Chromium")};
  CAPTURE(desk.kind.name);
  const std::string before = input_state(desk.display);
  must(desk.agent.perform(with_text(Verb::type, text), desk.aim("field")));
  CHECK(desk.probe.notes("text", text));
  CHECK(input_state(desk.display) == before);
}

TEST_CASE("text is exact under any layout, which stays as the person set it") {
  Covered desk{GENERATE("GTK 3", "Qt 5", "xterm")};
  std::string expected;
  for (const auto& [layouts, active] : {std::pair{"us,ru", "1"}, {"de", "0"}}) {
    CAPTURE(desk.kind.name, layouts);
    desk.display.run({"setxkbmap", layouts});
    desk.display.run(probe_script("x.py", {"layout", active}));
    const std::string before = input_state(desk.display);
    CHECK(must(desk.agent.perform(with_text(Verb::type, "zy@:"), desk.aim("field"))) != Route::accessibility);
    CHECK(desk.probe.notes("text", expected += "zy@:"));
    CHECK(input_state(desk.display) == before);
  }
}

TEST_CASE("a modifier that the person holds stays out of the agent's text, and stays held") {
  Covered desk{GENERATE("GTK 3", "GTK 4", "Qt 6")};
  must(desk.agent.perform({}, desk.aim("field")));
  std::string expected;
  for (const char* modifier : {"Shift_L", "Control_L"}) {
    CAPTURE(desk.kind.name, modifier);
    desk.display.run({"xdotool", "keydown", modifier});
    const std::string held = input_state(desk.display);
    must(desk.agent.perform(with_text(Verb::type, "aB1"), desk.aim("field")));
    CHECK(desk.probe.notes("text", expected += "aB1"));
    CHECK(input_state(desk.display) == held);
    desk.display.run({"xdotool", "keyup", modifier});
  }
}

TEST_CASE("no shortcut reaches the window manager") {
  // Openbox closes the focused window for alt+F4, and shows the desktop for super+d.
  Covered desk{GENERATE("GTK 3", "GTK 4")};
  for (const char* keys : {"alt+F4", "meta+d", "ctrl+alt+ArrowRight", "ctrl+k"})
    must(desk.agent.perform(shortcut(keys)));
  CHECK(desk.probe.notes("shortcut"));
  CHECK(desk.display.state() == desk.before);
  CHECK(desk.agent.perform(shortcut("ctrl+alt+F2")).error().code == ErrorCode::no_route);
}

TEST_CASE("typing stops when the session is stopped, and leaves nothing held") {
  Covered desk{"xterm"};
  const std::string before = input_state(desk.display);
  const Intent intent{with_text(Verb::type, std::string(200'000, 'a')), SurfaceKind::desktop,
                      desk.agent.window};
  Input& input = *desk.agent.handles.input;
  const Subject subject = must(input.examine(intent, soon()));
  std::stop_source stop;
  auto typing = std::async(std::launch::async, [&] {
    return input.send(Route::lent_focus, intent, subject, Deadline::after(60s, stop.get_token()));
  });
  CHECK(eventually([&] { return desk.probe.noted("text").has_value(); }));
  stop.request_stop();
  CHECK(typing.get().error().code == ErrorCode::stopped);
  CHECK(input_state(desk.display) == before);
}

}  // namespace offstage::test
