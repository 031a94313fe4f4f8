#include "tests/e2e/desktop/probe.hpp"

namespace offstage::test {

TEST_CASE("a table and a formula are entered in a covered sheet and saved") {
  Display display{{.files = {{"sums.fods", R"(<?xml version="1.0" encoding="UTF-8"?>
<office:document xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0" office:version="1.3"
 xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"
 office:mimetype="application/vnd.oasis.opendocument.spreadsheet">
<office:body><office:spreadsheet><table:table table:name="Sums"/></office:spreadsheet></office:body>
</office:document>)"}}}};
  const posix::Path file = display.home() / "sums.fods";
  display.launch({"soffice", "--calc", "--nologo", "--norestore", file});
  display.await_window("sums.fods");
  Driver agent{SurfaceKind::desktop, display.variables()};
  CHECK(agent.use("sums.fods").app.entry == "libreoffice-calc");
  const Aim first = agent.at(Role::cell, "A1");
  FocusWatcher watcher{display, display.cover()};
  const DesktopState before = display.state();

  // The sheet has billions of cells.
  const auto cells = std::ranges::count(agent.read().elements, Role::cell, &Element::role);
  CHECK((cells > 100 && cells < 2000));

  must(agent.perform(with_text(Verb::fill, "Fruit\tCount\nPears\t3\nPear\t4\nTotal\t=SUM(B2:B3)"), first));
  must(agent.perform(with_text(Verb::fill, "Far away"), agent.at(Role::cell, "C300")));
  CHECK(eventually([&] { return agent.find(Role::cell, "C300").value == "Far away"; }));
  CHECK(agent.find(Role::cell, "B4").value == "7");
  must(agent.perform(shortcut("ctrl+s")));

  REQUIRE(eventually([&] { return content_of(file).find("Far away") != std::string::npos; }));
  CHECK_THAT(content_of(file), Contains("of:=SUM([.B2:.B3])"));
  CHECK(display.state() == before);
  CHECK(watcher.take_losses() == 0);
  display.run({"soffice", "-env:UserInstallation=file://" + (display.home() / "second").string(),
               "--headless", "--convert-to", "csv", file});
  CHECK_THAT(content_of(display.home() / "sums.csv"),
             StartsWith("Fruit,Count,\nPears,3,\nPear,4,\nTotal,7,\n"));
}

}  // namespace offstage::test
