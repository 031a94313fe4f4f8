#include "tests/e2e/desktop/probe.hpp"

namespace offstage::test {
namespace {

void check_refused(const Result<Route>& result, const std::string& reason) {
  REQUIRE(!result);
  CHECK(result.error().code == ErrorCode::no_route);
  CHECK_THAT(result.error().message, Contains(reason) && Contains("private desktop"));
}

/// Whether the window of this X id comes to lie below the person's.
bool stays_behind(Covered& desk, WindowId window) {
  return eventually([&] {
    const DesktopState state = desk.display.state();
    const std::size_t place = state.stacking.find(fmt::format("{:#x},", window.number));
    return state.focus == desk.before.focus &&
           place < state.stacking.find(fmt::format("{:#x}", std::stoul(desk.cover)));
  });
}

}  // namespace

TEST_CASE("the person's clipboard and menus that would grab their input are refused") {
  Covered desk{"GTK 3"};
  Driver& agent = desk.agent;
  for (const char* keys : {"ctrl+c", "ctrl+x", "ctrl+v", "shift+Insert"})
    check_refused(agent.perform(shortcut(keys)), "clipboard");
  check_refused(agent.perform({}, agent.at(Role::menuitem, "Copy")), "clipboard");
  check_refused(agent.perform({}, agent.at(Role::menuitem, "Actions")), "menu");
  check_refused(agent.perform({}, {{}, agent.find(Role::combobox).box.centre()}), "menu");
  check_refused(agent.perform(shortcut("F10")), "menu");
  check_refused(agent.perform({Verb::right_click}, desk.aim("field")), "menu");
  CHECK(desk.probe.title() == "Probe");
  desk.check_undisturbed();
}

TEST_CASE("a menu that could not be foreseen is closed at once, and that is reported") {
  Covered desk{"Tk"};
  const std::string before = input_state(desk.display);
  must(desk.agent.perform({}, desk.aim("menu button")));
  CHECK(eventually([&] {
    desk.agent.read();
    return std::ranges::any_of(desk.agent.handles.reader->take_notices(),
                               [](const Notice& notice) { return notice.text.starts_with("A menu opened"); });
  }));
  CHECK(eventually([&] { return input_state(desk.display) == before; }));
  must(desk.agent.perform({}, desk.aim("button")));
  CHECK(desk.probe.notes("click", "1"));
}

TEST_CASE("a modal dialog opens behind the person's window, and can be read and answered") {
  Covered desk{"GTK 3"};
  Driver& agent = desk.agent;
  const WindowId main = agent.window;
  const Aim button = desk.aim("button");
  CHECK(agent.click(Role::button, "Ask") == Route::accessibility);
  const Window dialog = agent.use("Question");
  CHECK(dialog.owner == main);
  CHECK(stays_behind(desk, dialog.id));

  agent.window = main;
  CHECK(agent.perform({}, button).error().code == ErrorCode::not_actionable);
  agent.window = dialog.id;
  const Subject subject = must(agent.examine(shortcut("Enter")));
  CHECK(subject.element.value().name == "Name");
  CHECK(subject.activates.value().name == "Send");
  CHECK(subject.form == std::vector<Field>{{"Name", "Ada"}, {"Secret", "•"}});
  agent.click(Role::button, "Send");
  CHECK(desk.probe.notes("answer", "1"));
  CHECK(eventually([&] { return desk.display.state() == desk.before; }));
}

TEST_CASE("an application that the agent opens stays behind the person's window, and outlives the surface") {
  Covered desk{"Tk"};
  const WindowId opened =
      desk.agent.open(GENERATE("org.xfce.mousepad", "featherpad", "org.gnome.Calculator"));
  CHECK(stays_behind(desk, opened));
  CHECK(!desk.agent.read().elements.empty());
  desk.agent.surface.reset();
  desk.agent.handles = {};
  CHECK(::kill(opened.pid, 0) == 0);
}

TEST_CASE("input waits while the person is in its way, says why, and goes once they rest") {
  Covered desk{"GTK 3"};
  Input& input = *desk.agent.handles.input;
  const Intent intent{{Verb::double_click}, SurfaceKind::desktop, desk.agent.window, desk.aim("pad")};
  const auto reason_against = [&](Route route) {
    const auto turn = input.await_turn(route, intent, Deadline::after(100ms));
    return turn ? "" : turn.error().message;
  };
  const auto comes_to_say = [&](Route route, const std::string& reason,
                                const std::vector<std::string>& person) {
    return eventually([&] {
      desk.display.run(person);
      return reason_against(route).find(reason) != std::string::npos;
    });
  };
  must(input.await_turn(Route::lent_focus, intent, soon()));
  CHECK(comes_to_say(Route::borrowed_pointer, "using the mouse",
                     {"xdotool", "mousemove_relative", "--", "-1", "0"}));
  CHECK(reason_against(Route::accessibility).empty());
  CHECK(comes_to_say(Route::lent_focus, "keeps typing", {"xdotool", "key", "a"}));
  CHECK(comes_to_say(Route::borrowed_pointer, "holding", {"xdotool", "keydown", "Shift_L"}));
  desk.display.run({"xdotool", "keyup", "Shift_L", "windowactivate", "--sync", desk.probe.window});
  CHECK(comes_to_say(Route::accessibility, "working in this window", {"xdotool", "key", "Shift_L"}));
  CHECK(!desk.probe.noted("double"));

  must(desk.agent.perform(intent.action, intent.at));
  CHECK(desk.probe.notes("double"));
}

TEST_CASE("nothing is sent to a window that has moved since it was examined") {
  Covered desk{"GTK 3"};
  const Intent intent{{}, SurfaceKind::desktop, desk.agent.window, desk.aim("pad")};
  const Subject subject = must(desk.agent.examine(intent.action, intent.at));
  desk.display.run({"xdotool", "windowmove", "--sync", desk.probe.window, "10", "10"});
  const auto attempt = desk.agent.handles.input->send(Route::borrowed_pointer, intent, subject, soon());
  CHECK(attempt.error().code == ErrorCode::window_changed);
  CHECK(!desk.probe.noted("press"));
}

TEST_CASE("the pointer finds an item of a GTK 4 menu where it is drawn, which is not where GTK says") {
  Covered desk{"GTK 4"};
  desk.agent.settings->desktop.mode = DesktopMode::foreground;
  desk.agent.click(Role::menuitem, "Actions");
  // Under GTK 4.18 its name is read from the pixels, as a text.
  desk.agent.settings->permissions.screen_recording = true;
  Aim copy;
  REQUIRE(eventually([&] {
    const Tree tree = desk.agent.read({Extent::everything, {}, {"Copy"}});
    const auto found = std::ranges::find(tree.elements, "Copy", &Element::name);
    if (found != tree.elements.end()) copy = {found->key};
    return copy.element.has_value();
  }));
  CHECK(must(desk.agent.perform({}, copy)) == Route::direct_input);
  CHECK(desk.probe.notes("copy"));
}

TEST_CASE("foreground mode raises and outlines the window, uses the real pointer, and stops for the mouse") {
  Covered desk{"GTK 3"};
  desk.agent.settings->desktop.mode = DesktopMode::foreground;
  CHECK(must(desk.agent.perform({Verb::double_click}, desk.aim("pad"))) == Route::direct_input);
  CHECK(desk.probe.notes("double"));
  CHECK(desk.agent.read().window.frontmost);
  CHECK(desk.display.state().pointer != desk.before.pointer);
  const Image image = must(desk.agent.handles.capture->grab(desk.agent.window, ImageFormat::bgrx, soon()));
  CHECK(image.bytes.substr(0, 3) == std::string{"\x00\x95\xff", 3});
  must(desk.agent.perform(with_text(Verb::type, "Hi"), desk.aim("field")));
  CHECK(desk.probe.notes("text", "Hi"));

  const Intent intent{{}, SurfaceKind::desktop, desk.agent.window};
  CHECK(eventually([&] {
    desk.display.run({"xdotool", "mousemove_relative", "1", "0"});
    const auto turn = desk.agent.handles.input->await_turn(Route::direct_input, intent, soon());
    return !turn && turn.error().code == ErrorCode::taken_over;
  }));
}

}  // namespace offstage::test
