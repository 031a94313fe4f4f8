#include "tests/e2e/engine/editor.hpp"
#include "tests/support/paths.hpp"

namespace offstage::test {
namespace {

struct Balanced {
  Balanced() {
    open_editor(offstage);
    offstage.must_call("perform", fill_editor("words"));
    offstage.must_run({"config", "set", "policy.preset", "balanced"});
  }

  Offstage offstage;
};

}  // namespace

TEST_CASE_METHOD(Balanced,
                 "a step is asked about where someone watches, and fails at once where nobody does") {
  CHECK(offstage.call("perform", click_save())["code"] == "needs_approval");

  const auto watcher = offstage.start({"approvals", "--watch", "--json"});
  REQUIRE(eventually([&] { return !watcher.so_far().err.empty(); }));
  const std::vector<std::string> save{"call", "perform", click_save().dump(), "--json"};

  auto rejected = offstage.start(save);
  const Json request = offstage.await_approval();
  CHECK(request["effect"] == "consequential");
  CHECK(request["app"] == "Mousepad");
  CHECK(offstage.session("cli")["state"] == "waiting_approval");
  CHECK(eventually([&] { return watcher.so_far().json_lines() == std::vector{request}; }));
  offstage.must_run({"reject", request["id"], "--reason", "not now"});
  CHECK_THAT(rejected.finish().json().value("text", ""), StartsWith("error rejected") && Contains("not now"));

  {
    const auto abandoned = offstage.start(save);
    offstage.await_approval();
  }
  CHECK(eventually([&] { return offstage.run({"approvals", "--json"}).json()["approvals"].empty(); }));
  CHECK(offstage.read("cli.txt").empty());

  auto approved = offstage.start(save);
  offstage.must_run({"approve", offstage.await_approval()["id"]});
  CHECK(approved.finish().status == 0);
  CHECK(comes_to_hold(offstage, "cli.txt", "words"));
}

TEST_CASE_METHOD(Balanced, "a person at the caller's terminal is asked there") {
  const std::string command =
      fmt::format("'{}' call perform '{}'", (binary_dir() / "offstage").string(), click_save().dump());
  auto terminal =
      offstage.start_program({"script", "--quiet", "--return", "--command", command, "/dev/null"});
  REQUIRE(eventually([&] { return terminal.so_far().out.find("Approve?") != std::string::npos; }));
  CHECK_THAT(terminal.so_far().out, Contains("menuitem \"Save\""));
  CHECK(offstage.read("cli.txt").empty());
  terminal.type("y\n");
  CHECK(comes_to_hold(offstage, "cli.txt", "words"));
  CHECK(terminal.finish().status == 0);
}

}  // namespace offstage::test
