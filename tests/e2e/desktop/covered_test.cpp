#include "tests/e2e/desktop/driver.hpp"

namespace offstage::test {

TEST_CASE("a covered editor is edited and saved by accessibility alone, and the person notices nothing") {
  Display display;
  const posix::Path note = display.home() / "note.txt";
  must(posix::replace_file(note, "old"));
  display.launch({"mousepad", note});
  display.await_window("note.txt");
  display.cover();
  const DesktopState before = display.state();

  Driver agent{SurfaceKind::desktop, display.variables()};
  CHECK(!agent.use("note.txt").frontmost);
  CHECK(must(agent.perform(with_text(Verb::fill, "new"), agent.at(Role::textbox))) == Route::accessibility);
  CHECK(agent.click(Role::menuitem, "Save") == Route::accessibility);
  CHECK(eventually([&] { return content_of(note) == "new"; }));
  CHECK(display.state() == before);
}

TEST_CASE("with no display the desktop is unavailable, and says why") {
  const auto surface = desktop::make_desktop_surface({});
  const Error error = surface->attach({}, soon()).error();
  CHECK(error.code == ErrorCode::unavailable);
  CHECK_THAT(error.message, Contains("DISPLAY is not set"));
}

}  // namespace offstage::test
