#include "tests/e2e/desktop/probe.hpp"

namespace offstage::test {

TEST_CASE(
    "a covered window's options, checkboxes and rows out of view are operated, and its password is not "
    "read") {
  Covered desk{GENERATE("GTK 3", "Qt 5", "Qt 6", "Chromium", "Firefox")};
  CAPTURE(desk.kind.name);
  Driver& agent = desk.agent;
  const Element password = agent.find(Role::textbox, "Password");
  CHECK(password.is(State::password));
  CHECK(password.value == "•");
  CHECK_THAT(outline(agent.read({Extent::everything})), !Contains("hunter2"));

  const bool browser = desk.kind.parts.at("pad").role == Role::img;
  const Aim colour = agent.at(Role::combobox, browser ? "Colour" : "");
  CHECK_THAT(agent.perform(with_text(Verb::select, "Pink"), colour).error().message,
             Contains(R"("Green", "Blue")"));
  must(agent.perform(with_text(Verb::select, "blue"), colour));
  CHECK(desk.probe.notes("choice", "Blue"));

  must(agent.perform(with_text(Verb::fill, "true"), agent.at(Role::checkbox, "Agree")));
  CHECK(desk.probe.notes("agree", "True"));
  REQUIRE(eventually([&] { return agent.find(Role::checkbox, "Agree").is(State::checked); }));
  must(agent.perform(with_text(Verb::fill, "true"), agent.at(Role::checkbox, "Agree")));

  const Tree view = agent.read();
  CHECK(view.omitted.below);
  CHECK_THAT(outline(view), Contains("Row 1") && !Contains("Row 30"));
  CHECK(agent.find(Role::button, "Row 30").is(State::offscreen));
  agent.click(Role::button, "Row 30");
  CHECK(desk.probe.notes("row", "Row 30"));
  CHECK(desk.probe.noted("agree") == "True");
  desk.check_undisturbed();
}

TEST_CASE("GTK 4 reveals a row that is out of view, and does not give away a hidden entry's text") {
  Covered desk{"GTK 4"};
  desk.agent.click(Role::button, "Row 30");
  CHECK(desk.probe.notes("row", "Row 30"));
  CHECK(desk.probe.noted("scroll"));
  CHECK(desk.agent.find(Role::textbox, "Password").is(State::password));
  CHECK_THAT(outline(desk.agent.read({Extent::everything})), !Contains("hunter2"));
}

TEST_CASE("scrolling never sets the value of a control that is in its way") {
  Covered desk{GENERATE("Qt 6", "Chromium")};
  CAPTURE(desk.kind.name);
  Driver& agent = desk.agent;
  const Aim colour = agent.at(Role::combobox, desk.kind.name == "Chromium" ? "Colour" : "");
  if (desk.kind.name == "Chromium") must(agent.perform(shortcut("Home"), colour));
  std::ignore = agent.perform({Verb::scroll}, colour);
  must(agent.perform({Verb::scroll}));
  must(agent.perform({Verb::scroll}, desk.aim("rows")));
  CHECK(desk.probe.notes("scroll"));
  CHECK(!desk.probe.noted("choice"));
}

TEST_CASE("a list of 50,000 rows is read as far as it is in view, and a row further down can be clicked") {
  Display display;
  display.launch(probe_script("long_list.py"));
  const std::string window = display.await_window("^List");
  display.cover();
  Driver agent{SurfaceKind::desktop, display.variables()};
  agent.use("List");
  const Tree view = agent.read();
  CHECK(view.omitted.below);
  CHECK(view.elements.size() < 40);
  CHECK_THAT(outline(view), Contains("Name 2") && !Contains("Name 9"));
  agent.click(Role::cell, "Name 500");
  CHECK(eventually([&] { return display.run({"xdotool", "getwindowname", window}) == "List Name 500"; }));
}

TEST_CASE("on a scaled display, clicks by element and by position hit the control") {
  Covered desk{GENERATE("GTK 3", "GTK 4", "Qt 5", "Qt 6"), {{"GDK_SCALE", "2"}, {"QT_SCALE_FACTOR", "2"}}};
  CAPTURE(desk.kind.name);
  const Element button = desk.agent.find(Role::button, "Press");
  CHECK(button.box.width > 700);
  const Aim corner{{}, Point{button.box.x + button.box.width - 6, button.box.y + button.box.height - 6}};
  CHECK(must(desk.agent.examine({}, corner)).element.value().key == button.key);
  must(desk.agent.perform({}, corner));
  CHECK(desk.probe.notes("click", "1"));
  must(desk.agent.perform({Verb::double_click}, desk.aim("pad")));
  CHECK(desk.probe.notes("double"));
}

TEST_CASE("a covered window's screenshot holds its own pixels") {
  Display display;
  display.launch({"xterm", "-T", "Pink", "-bg", "#cc3366", "-e", "cat"});
  display.launch({"galculator"});
  display.await_window("Pink");
  display.await_window("galculator");
  display.cover();
  Driver agent{SurfaceKind::desktop, display.variables()};
  const auto share_of = [&agent](std::string_view title, std::string_view blue_green_red) {
    const Window window = agent.use(title);
    const Image image = must(agent.handles.capture->grab(window.id, ImageFormat::bgrx, soon()));
    CHECK(image.width == window.bounds.width);
    int count = 0;
    for (std::size_t at = 0; at < image.bytes.size(); at += 4)
      count += image.bytes.compare(at, 3, blue_green_red) == 0 ? 1 : 0;
    return static_cast<double>(count) / (image.width * image.height);
  };
  CHECK(share_of("Pink", "\x66\x33\xcc") > 0.99);
  CHECK(share_of("galculator", "\x99\x66\x33") == 0);
  CHECK(share_of("galculator", {"\0\0\0", 3}) < 0.05);
}

TEST_CASE("a frozen application costs one read its deadline, and holds up nothing else") {
  Covered desk{"GTK 3"};
  const WindowId frozen = desk.agent.window;
  desk.agent.find(Role::button, "Press");
  const WindowId other = desk.agent.open("galculator");
  ::kill(desk.probe.pid, SIGSTOP);
  Reader& reader = *desk.agent.handles.reader;
  CHECK(reader.read(frozen, {}, Deadline::after(300ms)).error().code == ErrorCode::not_responding);
  CHECK(must(reader.windows(soon())).size() == 3);
  CHECK(!must(reader.read(other, {}, soon())).elements.empty());
  ::kill(desk.probe.pid, SIGCONT);
  CHECK(!must(reader.read(frozen, {}, soon())).elements.empty());
}

}  // namespace offstage::test
