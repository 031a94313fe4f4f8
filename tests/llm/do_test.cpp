#include <filesystem>

#include "tests/llm/stand_in/stand_in.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/display.hpp"
#include "tests/support/offstage.hpp"

namespace offstage::test {

namespace {

/// The real command, with the stand-in as its model and the key in its environment.
Offstage with_model(const StandIn& server) {
  const Settings::Model model = server.settings();
  return Offstage{fmt::format("{}[model]\napi = \"{}\"\nurl = \"{}\"\nname = \"{}\"\nkey_env = \"{}\"\n",
                              Offstage::autonomous, name_of(model.api), model.url, model.name, model.key_env),
                  {{model.key_env, StandIn::key}}};
}

Act opens_note() { return Act::uses("open_app", {{"app", "org.xfce.mousepad"}, {"files", {"note.txt"}}}); }

}  // namespace

TEST_CASE("do reaches a goal in a real application, and prints the answer as text") {
  const Json steps{{{"action", "fill"}, {"role", "textbox"}, {"text", "Milk"}},
                   {{"action", "shortcut"}, {"keys", "ctrl+s"}}};
  const StandIn server{GENERATE(ModelApi::anthropic, ModelApi::openai),
                       {opens_note(), Act::uses("perform_sequence", {{"steps", steps}}),
                        Act::uses("screenshot", Json::object()), Act::says("Saved.\n\x1b[2J")}};
  Offstage offstage = with_model(server);
  offstage.must_run({"config", "set", "privacy.cloud_vision", "on"});
  offstage.write("note.txt", "");
  const Output output = offstage.run({"do", "Write Milk in note.txt"});
  INFO(output.err);
  CHECK(output.status == 0);
  CHECK(offstage.read("note.txt") == "Milk");
  CHECK_THAT(output.out, Contains("Saved.\n") && !Contains("\x1b"));
  CHECK_THAT(output.err, Contains("3 steps, 400 tokens in (240 cached) and 28 out"));
}

TEST_CASE("what do records is replayed with another value and no model") {
  const StandIn server{
      ModelApi::openai,
      {opens_note(), Act::uses("perform", {{"action", "click"}, {"name", "No such thing"}}),
       Act::uses("perform", {{"action", "fill"}, {"role", "textbox"}, {"text", "Milk"}}),
       Act::uses("perform", {{"action", "shortcut"}, {"keys", "ctrl+s"}}), Act::says("Saved.")}};
  Offstage offstage = with_model(server);
  offstage.write("note.txt", "");
  offstage.must_run({"do", "Write Milk in note.txt", "--record", "note.json"});
  const Json recorded = Json::parse(offstage.read("note.json"));
  CAPTURE(recorded);
  CHECK(recorded["goal"] == "Write Milk in note.txt");
  CHECK(recorded["values"] == Json{{"text", "Milk"}});
  CHECK(recorded["steps"].size() == 3);

  offstage.must_run({"config", "set", "model.name", ""});
  offstage.must_run({"replay", "note.json", "--set", "text=Bread"});
  CHECK(eventually([&] { return offstage.read("note.txt") == "Bread"; }));
}

TEST_CASE("Stop aborts the model's request, and the key is in no application and no file") {
  const StandIn server{ModelApi::anthropic, {opens_note(), Act{Act::Kind::hang}}};
  Offstage offstage = with_model(server);
  offstage.write("note.txt", "");
  Running task = offstage.start({"do", "Wait", "--json"});
  REQUIRE(eventually([&] { return server.hanging() == 1; }));
  const std::string variables =
      must(posix::read_file(fmt::format("/proc/{}/environ", pid_of(offstage.session("do")))));
  CHECK_THAT(variables, Contains("DISPLAY=") && !Contains(StandIn::key));
  CHECK_THAT(offstage.must_run({"exec", "--", "env"}), Contains("DISPLAY=") && !Contains(StandIn::key));

  offstage.must_run({"stop", "do"});
  const Output output = task.finish();
  CHECK(output.status == 1);
  CHECK(output.json()["state"] == "stopped");
  CHECK_THAT(output.json()["answer"], Contains("Ask the person") && Contains("Actions sent: 1"));
  CHECK(eventually([&] { return server.hanging() == 0; }));
  for (const auto& file :
       std::filesystem::recursive_directory_iterator{offstage.variables().at("OFFSTAGE_HOME")}) {
    if (file.is_regular_file()) CHECK_THAT(must(posix::read_file(file)), !Contains(StandIn::key));
  }
}

TEST_CASE("a program that exec runs is seen by every session, and keeps its output and status") {
  Offstage offstage;
  const Output plain = offstage.run({"exec", "--", "sh", "-c", "echo \"$0\"; echo no >&2; exit 7", "[a,b]"});
  CHECK(std::tuple{plain.status, plain.out, plain.err} == std::tuple{7, "[a,b]\n", "no\n"});
  CHECK(offstage.run({"exec", "--", "./missing"}).status == 127);
  CHECK(offstage.run({"exec"}).status == 2);

  Running program = offstage.start({"exec", "--", "mousepad", offstage.write("note.txt", "")});
  Json windows;
  REQUIRE(eventually([&] { return !(windows = offstage.must_call("list_windows")["windows"]).empty(); }));
  CHECK(windows[0]["surface"] == "private");
  const Json window = windows[0]["windowID"];
  offstage.must_call("wait", {{"windowID", window}, {"text", "File"}, {"seconds", 60}}, "other");
  offstage.must_call("perform", {{"action", "fill"}, {"role", "textbox"}, {"text", "Tested"}}, "other");
  offstage.must_call("perform", {{"action", "shortcut"}, {"keys", "ctrl+s"}}, "other");
  CHECK(eventually([&] { return offstage.read("note.txt") == "Tested"; }));
  offstage.must_run({"stop", "other"});
  offstage.must_call("perform", {{"windowID", window}, {"action", "close"}});
  CHECK(program.finish().status == 0);
}

}  // namespace offstage::test
