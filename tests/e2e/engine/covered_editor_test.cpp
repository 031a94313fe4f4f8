#include "tests/e2e/engine/editor.hpp"
#include "tests/support/paths.hpp"

namespace offstage::test {

TEST_CASE(
    "the official MCP client edits and saves a file in a covered editor, and the person notices nothing") {
  Display display;
  Offstage offstage{
      "[policy]\npreset = \"autonomous\"\n[permissions]\naccessibility = true\nscreen_recording = true\n"
      "[privacy]\ncloud_vision = \"on\"\n",
      display.variables()};
  display.launch({"mousepad", offstage.write("letter.txt", "Dear all,\n")});
  display.await_window("letter.txt");
  display.cover();
  const DesktopState before = display.state();

  const Output client = offstage
                            .start_program({"node", source_dir() / "tests/e2e/engine/covered_editor.mjs",
                                            binary_dir() / "offstage", "the café opens at 9.\n"})
                            .finish();
  const Json seen = client.json();
  CHECK(comes_to_hold(offstage, "letter.txt", "Dear all,\nthe café opens at 9.\n"));
  CHECK(display.state() == before);

  CHECK_THAT(seen.value("filled", ""), StartsWith("changed") && Contains("café"));
  CHECK_THAT(seen.value("saved", ""), StartsWith("changed"));
  CHECK(seen["image"] == "image/jpeg");
  CHECK(std::ranges::count(seen["tools"], Json("perform_sequence")) == 1);
  CHECK(eventually(
      [&] { return offstage.run({"status", "--json"}).json()["sessions"][0]["state"] == "done"; }));
}

}  // namespace offstage::test
