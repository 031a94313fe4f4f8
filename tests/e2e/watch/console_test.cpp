#include "tests/support/catch.hpp"
#include "tests/support/display.hpp"
#include "tests/support/offstage.hpp"
#include "tests/support/paths.hpp"

namespace offstage::test {

namespace {

void run_suite(Offstage& offstage, const std::string& suite) {
  const posix::Path script = source_dir() / "tests/e2e/watch/console" / (suite + ".mjs");
  const Output output = offstage.start_program({"node", script, binary_dir() / "offstage"}).finish();
  INFO(output.out << output.err);
  CHECK(output.status == 0);
}

}  // namespace

TEST_CASE("the console works in a real browser") {
  Offstage offstage;
  run_suite(offstage, GENERATE("work", "takeover", "guards"));
}

TEST_CASE("the console previews the screen context of the person's desktop") {
  Display display;
  display.cover();
  Offstage offstage{"[permissions]\naccessibility = true\n", display.variables()};
  run_suite(offstage, "context");
}

}  // namespace offstage::test
