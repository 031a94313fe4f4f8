#include <set>

#include "tests/e2e/workflows/register.hpp"
#include "tests/support/display.hpp"

namespace offstage::test {
namespace {

using Names = std::vector<std::string>;

struct Batch {
  Batch() { offstage.write("add.json", registry.workflow().dump()); }

  Output run(const std::string& rows, const Names& more = {}) {
    offstage.write("rows.csv", rows);
    Names arguments{"replay", "add.json", "--each", "rows.csv"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return offstage.run(arguments);
  }

  Register registry;
  Offstage offstage;
};

}  // namespace

TEST_CASE_METHOD(
    Batch, "rows go in once, in order and in one session, however their file is then sorted or extended") {
  const Output first = run("name\nAda\n=1+1\nAda\n", {"--json"});
  CHECK(first.status == 0);
  CHECK(registry.names() == Names{"Ada", "=1+1", "Ada"});
  const auto lines = first.json_lines();
  REQUIRE(lines.size() == 3);
  CHECK(lines[2]["row"] == 3);
  CHECK(lines[2]["session"] == lines[0]["session"]);
  const Cells second = results_in(offstage).at(1);
  CHECK(Cells{second[0], second[1], second[3]} == Cells{"'=1+1", "done", "Stored as receipt 1002"});

  const Output again = run("People;\r\nNAME;note\r\nAda;\r\nAda;\r\nBea;new\r\n=1+1;\r\n");
  CHECK(again.status == 0);
  CHECK_THAT(again.out, Contains("1 done") && Contains("3 skipped"));
  CHECK(registry.names() == Names{"Ada", "=1+1", "Ada", "Bea"});

  CHECK(run("name\nBea\n", {"--results", "new.csv"}).status == 0);
  CHECK(registry.names().size() == 5);
}

TEST_CASE_METHOD(Batch, "a row whose step fails after its click is uncertain, whatever the error") {
  Json workflow = registry.workflow();
  // Save submits the form, and then asks for no file.
  workflow["steps"][2]["args"].update({{"action", "upload"}, {"files", {"rows.csv"}}});
  offstage.write("add.json", workflow.dump());
  const Output first = run("name\nAda\n");
  CHECK_THAT(first.err, Contains("did not ask for a file"));
  CHECK_THAT(first.out, Contains("1 uncertain"));
  CHECK_THAT(run("name\nAda\n").out, Contains("1 skipped"));
  CHECK(registry.names() == Names{"Ada"});
}

TEST_CASE_METHOD(Batch, "a row that only downloads leaves the set-up's tab open") {
  registry.site.serve(
      "/file", [](const Site::Request&) { return Site::Response{"data", "application/octet-stream"}; });
  Json workflow = registry.workflow();
  workflow["setup"] = Json::array({workflow["steps"][0]});
  workflow["steps"][0]["args"]["urls"] = {registry.site.url() + "file"};
  workflow["steps"].push_back({{"tool", "perform"}, {"args", {{"action", "click"}, {"name", "Another"}}}});
  offstage.write("add.json", workflow.dump());
  CHECK_THAT(run("name\nAda\nBea\n").out, Contains("2 done"));
  CHECK(registry.names() == Names{"Ada", "Bea"});
}

TEST_CASE_METHOD(Batch,
                 "a failed row is tried again, an uncertain one never, and three in a row end the batch") {
  offstage.write("add.json", registry.workflow(1).dump());
  const std::string rows = "name\nsilent\nstuck 1\nstuck 2\nLast\n";
  const Output first = run(rows);
  CHECK(first.status == 1);
  CHECK_THAT(first.out,
             Contains("0 done, 2 failed, 1 uncertain") && Contains("1 not run") && Contains("three rows"));
  CHECK_THAT(first.err, Contains("line 2 is uncertain: step 3 failed") && Contains("Something went wrong"));

  offstage.write("add.json", registry.workflow().dump());
  CHECK(run("name\nsilent\nMended\nLast\n").status == 1);
  CHECK(registry.names() == Names{"silent", "Mended", "Last"});
}

TEST_CASE_METHOD(Batch, "a batch that cannot be verified, or whose rows are unclear, sends nothing") {
  CHECK_THAT(run("title\nAda\n").err, Contains("Missing: \"name\""));
  CHECK_THAT(run("name\nAda\n", {"--results", "rows.csv"}).err, Contains("not a results file"));
  CHECK(offstage.read("rows.csv") == "name\nAda\n");
  Json unchecked = registry.workflow();
  unchecked["steps"][2].erase("expect");
  Json plain = unchecked;
  plain["steps"][2]["args"].update({{"role", "button"}, {"name", "Submit"}});
  offstage.write("add.json", plain.dump());
  CHECK_THAT(run("name\nAda\nBea\n").err, Contains("step 3: expect: is missing"));
  CHECK(registry.site.requests("/").empty());

  offstage.write("add.json", unchecked.dump());
  CHECK_THAT(run("name\nAda\nBea\n").out, Contains("expect: is missing") && Contains("1 not run"));
  CHECK(registry.names().empty());
}

TEST_CASE_METHOD(
    Batch, "one approval stands for the whole batch, and no second batch can use its results meanwhile") {
  offstage.must_run({"config", "set", "policy.preset", "balanced"});
  CHECK_THAT(run("name\nAda\nBea\nCy\n").err, Contains("approval"));

  const auto watcher = offstage.start({"approvals", "--watch", "--json"});
  REQUIRE(eventually([&] { return !watcher.so_far().err.empty(); }));
  auto batch = offstage.start({"replay", "add.json", "--each", "rows.csv", "--jobs", "2"});
  const Json request = offstage.await_approval();
  CHECK_THAT(request.dump(), Contains("3 rows") && Contains("Save"));
  CHECK_THAT(offstage.run({"replay", "add.json", "--each", "rows.csv"}).err, Contains("another batch"));
  CHECK(registry.names().empty());
  offstage.must_run({"approve", request["id"]});
  CHECK(batch.finish().status == 0);
  CHECK(registry.names().size() == 3);
  CHECK(watcher.so_far().json_lines().size() == 1);
}

TEST_CASE_METHOD(
    Batch, "200 rows through six sessions, with the daemon killed twice, are each there once or uncertain") {
  std::string rows = "name\n";
  for (int number = 0; number < 200; ++number) rows += fmt::format("Row {}\n", number);
  offstage.write("rows.csv", rows);
  const Names command{"replay", "add.json", "--each", "rows.csv", "--jobs", "6"};
  for (const std::size_t kill_at : {40, 120}) {
    auto batch = offstage.start(command);
    REQUIRE(eventually([&] { return registry.names().size() >= kill_at; }, std::chrono::minutes{5}));
    offstage.kill_daemon();
    CHECK(batch.finish().status == 1);
  }
  CHECK_THAT(offstage.run(command).out, Contains("0 failed") && Contains("0 not run"));

  const Names stored = registry.names();
  const std::set<std::string> distinct{stored.begin(), stored.end()};
  CHECK(distinct.size() == stored.size());
  const auto results = results_in(offstage);
  CHECK(results.size() == 200);
  int uncertain = 0;
  for (const Cells& row : results) {
    CAPTURE(row);
    CHECK((row[1] == "uncertain" || (row[1] == "done" && distinct.contains(row[0]))));
    uncertain += row[1] == "uncertain" ? 1 : 0;
  }
  CHECK(uncertain <= 12);
}

}  // namespace offstage::test
