#include "tests/e2e/engine/editor.hpp"
#include "tests/e2e/workflows/register.hpp"

namespace offstage::test {
namespace {

Json by_ref(Offstage& offstage, const std::string& name, Json action) {
  for (const Json& node : Json(offstage.must_call("read_screen_ax")["nodes"])) {
    if (node["name"] == name) action["ref"] = node["ref"];
  }
  return offstage.must_call("perform", action);
}

}  // namespace

TEST_CASE("a saved browser session replays with other values, and holds no ref, read, error or password") {
  Register registry;
  Offstage offstage{
      "[policy]\npreset = \"autonomous\"\n[secrets.pin]\nenv = \"PIN\"\nfor = [\"127.0.0.1\"]\n",
      {{"PIN", "second-pin"}}};
  offstage.must_call("open_urls", {{"urls", {registry.site.url()}}});
  by_ref(offstage, "Name", {{"action", "fill"}, {"text", "Ada"}});
  by_ref(offstage, "PIN", {{"action", "fill"}, {"text", "first-pin"}});
  CHECK(offstage.call("perform", {{"action", "click"}, {"name", "Nothing"}})["code"] == "no_element");
  by_ref(offstage, "Save", {{"action", "click"}});
  offstage.must_run({"shutdown"});
  offstage.must_run({"save", "cli", "add.json"});

  const Json saved = Json::parse(offstage.read("add.json"));
  CHECK(saved["values"] == Json{{"name", "Ada"}});
  REQUIRE(saved["steps"].size() == 4);
  CHECK(saved["steps"][2]["args"]["text"] == "{{secret:pin}}");
  CHECK(
      saved["steps"][3].dump() ==
      R"({"tool":"perform","args":{"action":"click","role":"button","name":"Save"},"expect":"Stored as receipt"})");

  offstage.must_run({"replay", "add.json", "--set", "name={{secret:pin}}"});
  CHECK(registry.names() == std::vector<std::string>{"Ada", "{{secret:pin}}"});
  CHECK(registry.site.requests("/add").back().fields["pin"] == "second-pin");
}

TEST_CASE("a saved desktop session replays through a dialog") {
  Offstage offstage;
  offstage.must_call("open_app", {{"app", "mousepad"}});
  offstage.must_call("perform", fill_editor("first words"));
  offstage.must_call("perform", click_save());
  offstage.must_call("wait", {{"text", "Cancel"}, {"seconds", 60}});
  offstage.must_call("perform",
                     {{"action", "fill"}, {"role", "textbox"}, {"name", "Name"}, {"text", "first.txt"}});
  // GTK's file chooser enables Save only once it has looked the name up, some time after the field has
  // changed.
  REQUIRE(eventually([&] {
    const std::string view = offstage.must_call("read_screen_ax", {{"find", "Save"}})["text"];
    return view.find("button \"Save\"") != std::string::npos && view.find(" disabled") == std::string::npos;
  }));
  offstage.must_call("perform", {{"action", "click"}, {"role", "button"}, {"name", "Save"}});
  REQUIRE(comes_to_hold(offstage, "first.txt", "first words"));
  offstage.must_run({"save", "cli", "note.json"});

  INFO(offstage.read("note.json"));
  offstage.must_run({"replay", "note.json", "--set", "text=other words", "--set", "name=second.txt"});
  CHECK(comes_to_hold(offstage, "second.txt", "other words"));
}

TEST_CASE(
    "a replay waits for a slow target, and at a mismatch shows the step, what it expected and what it saw") {
  Register registry;
  Offstage offstage;
  Json workflow = registry.workflow();
  workflow["steps"][0]["args"]["urls"][0] =
      registry.site.page("/slow",
                         "<html lang=en><p>Loading<script>fetch('/').then(r => r.text()).then(t => "
                         "setTimeout(() => document.body.innerHTML = t, 2500))</script>");
  offstage.write("slow.json", workflow.dump());
  offstage.must_run({"replay", "slow.json"});
  CHECK(registry.names().size() == 1);

  offstage.write("add.json", registry.workflow(1).dump());
  const Output failed = offstage.run({"replay", "add.json", "--set", "name=silent", "--json"});
  CHECK(failed.status == 1);
  CHECK(failed.json()["steps"] == 2);
  CHECK_THAT(failed.json().value("answer", ""), StartsWith("step 3 failed") &&
                                                    Contains("\"Stored\" did not appear") &&
                                                    Contains("Something went wrong"));
}

TEST_CASE(
    "a stored approval lets a workflow run unattended, until it is edited, blocked, capped or withdrawn") {
  Register registry;
  Offstage offstage{""};
  offstage.write("add.json", registry.workflow().dump());
  const auto replays = [&] { return offstage.run({"replay", "add.json"}).status == 0; };
  CHECK(!replays());
  const Json approval = offstage.run({"replay", "add.json", "--approve", "--json"}).json();
  CHECK_THAT(approval.dump(), Contains("Save") && Contains("127.0.0.1"));
  CHECK(registry.names().empty());
  offstage.must_run({"shutdown"});
  CHECK(replays());

  SECTION("edited") {
    Json edited = registry.workflow();
    edited["values"]["name"] = "Mallory";
    offstage.write("add.json", edited.dump());
  }
  SECTION("blocked") { offstage.must_run({"config", "set", "policy.blocked_sites", "127.0.0.1"}); }
  SECTION("capped") { offstage.must_run({"config", "set", "agents.default.ceiling", "trusted"}); }
  SECTION("withdrawn") { offstage.must_run({"reject", approval["id"]}); }
  CHECK(!replays());
  CHECK(registry.names().size() == 1);
}

}  // namespace offstage::test
