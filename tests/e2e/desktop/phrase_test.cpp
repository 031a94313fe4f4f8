#include "tests/e2e/desktop/probe.hpp"

namespace offstage::test {

TEST_CASE("words of a covered window's text are selected, and what is typed next takes their place") {
  const std::string toolkit = GENERATE("GTK 3", "GTK 4", "Qt 5", "Qt 6");
  CAPTURE(toolkit);
  Display display;
  display.launch(probe_script("letter.py", {toolkit}));
  const std::string window = display.await_window("^Letter");
  display.cover();
  const DesktopState before = display.state();
  Driver agent{SurfaceKind::desktop, display.variables()};
  agent.use("Letter");

  const Aim letter = agent.at(Role::textbox);
  const auto first = agent.perform(with_text(Verb::select, "Zoë"), letter);
  if (toolkit == "GTK 4" && display.version_of("libgtk-4-1").starts_with("4.18")) {
    CHECK(first.error().code == ErrorCode::no_route);
    return;
  }
  CHECK(must(first) == Route::accessibility);
  must(agent.perform(with_text(Verb::select, "old price"), letter));
  must(agent.perform(with_text(Verb::type, "offer"), letter));
  const auto title = [&] { return display.run({"xdotool", "getwindowname", window}); };
  eventually([&] { return title().ends_with("offer holds."); });
  CHECK(title() == "Letter Dear 😀 Zoë,/the offer holds.");
  CHECK(display.state() == before);
}

}  // namespace offstage::test
