#include "tests/support/catch.hpp"
#include "tests/support/offstage.hpp"
#include "tests/support/paths.hpp"

namespace offstage::test {

TEST_CASE("the console works in a real browser") {
  const std::string suite = GENERATE("work", "takeover", "guards");
  Offstage offstage;
  const posix::Path script = source_dir() / "tests/e2e/watch/console" / (suite + ".mjs");
  const Output output = offstage.start_program({"node", script, binary_dir() / "offstage"}).finish();
  INFO(output.out << output.err);
  CHECK(output.status == 0);
}

}  // namespace offstage::test
