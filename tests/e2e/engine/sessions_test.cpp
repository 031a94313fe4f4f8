#include <set>

#include "tests/e2e/engine/editor.hpp"

namespace offstage::test {
namespace {

/// Every process below this one, however deep.
std::set<int> descendants_of(int pid) {
  std::set<int> found;
  std::error_code gone;
  for (const auto& task : std::filesystem::directory_iterator{fmt::format("/proc/{}/task", pid), gone}) {
    std::istringstream children{posix::read_file(task.path() / "children").value_or("")};
    for (int child = 0; children >> child;) {
      found.insert(child);
      found.merge(descendants_of(child));
    }
  }
  return found;
}

}  // namespace

TEST_CASE(
    "of six sessions, stopping one, killing another's application and freezing a third's leaves the rest at "
    "work") {
  Offstage offstage;
  std::map<std::string, int> pids;
  for (const char* name : {"stopped", "killed", "frozen", "a", "b", "c"})
    pids[name] = pid_of(open_editor(offstage, name));
  CHECK(offstage.call("list_windows", {}, "seventh")["code"] == "busy");

  auto waiting =
      offstage.start({"call", "wait", R"({"text":"never","seconds":600})", "--session", "stopped", "--json"});
  REQUIRE(eventually([&] { return offstage.session("stopped")["status"] == "wait for \"never\""; }));
  offstage.must_run({"stop", "stopped"});
  ::kill(pids["killed"], SIGKILL);
  ::kill(pids["frozen"], SIGSTOP);
  auto stuck = offstage.start({"call", "read_screen_ax", "--session", "frozen", "--json"});

  std::list<Running> workers;
  for (const std::string name : {"a", "b", "c"}) {
    const Json steps{{"steps", {fill_editor("from " + name), click_save()}}};
    workers.push_back(offstage.start({"call", "perform_sequence", steps.dump(), "--session", name}));
  }
  for (Running& worker : workers) CHECK_THAT(worker.finish().out, StartsWith("changed"));
  for (const std::string name : {"a", "b", "c"})
    CHECK(comes_to_hold(offstage, name + ".txt", "from " + name));

  CHECK(waiting.finish().json()["code"] == "stopped");
  CHECK(stuck.finish().json()["code"] == "not_responding");
  CHECK_THAT(offstage.call("read_screen_ax", {}, "killed").value("text", ""),
             StartsWith("error no_window") && Contains("signal 9"));
  ::kill(pids["frozen"], SIGCONT);
  CHECK(offstage.call("read_screen_ax", {}, "frozen")["outcome"] == "ok");
}

TEST_CASE("Stop ends typing part of the way, and what was typed stays") {
  Offstage offstage;
  const int editor = pid_of(open_editor(offstage));
  const std::string text(2000000, 'x');
  auto typing = offstage.start({"call", "perform", "-"});
  typing.type(Json{{"action", "type"}, {"text", text}}.dump());
  typing.close_input();
  REQUIRE(eventually([&] { return offstage.session("cli")["actions"] == 2; }));
  // The editor marks its title at the first key. A call would wait behind the typing, so ask its display.
  Running marked =
      offstage.start_program({"xargs", "-0", "-a", fmt::format("/proc/{}/environ", editor), "sh", "-c",
                              R"(until env "$@" xdotool search --name '^\*'; do :; done)", "sh"});
  REQUIRE(marked.finish().status == 0);
  offstage.must_run({"stop", "cli"});
  CHECK_THAT(typing.finish().out, StartsWith("error stopped") && Contains("type \"xxx"));

  REQUIRE(eventually([&] { return offstage.session("cli")["unsaved_work"] == true; }));
  CHECK(offstage.call("read_screen_ax")["code"] == "stopped");
  offstage.must_run({"approve", "cli"});
  offstage.must_call("wait", {{"text", "Cancel"}, {"seconds", 60}});
  offstage.must_call("perform", {{"action", "click"}, {"role", "button"}, {"name", "Save"}});
  REQUIRE(eventually([&] { return !offstage.read("cli.txt").empty(); }));
  CHECK(offstage.read("cli.txt").size() < text.size());
}

TEST_CASE("a workflow that leaves unsaved work keeps its desktop until that is saved or dismissed") {
  Offstage offstage;
  offstage.write("draft.txt", "");
  const Json steps{{{"tool", "open_app"}, {"args", {{"app", "mousepad"}, {"files", {"draft.txt"}}}}},
                   {{"tool", "perform"}, {"args", fill_editor("{{words}}")}}};
  offstage.write("draft.json", Json{{"version", 1}, {"steps", steps}}.dump());
  const Output replayed = offstage.run({"replay", "draft.json", "--set", "words=not yet saved", "--json"});
  CHECK(replayed.status == 1);
  REQUIRE(replayed.json()["state"] == "needs_attention");
  const std::string id = replayed.json()["session"];
  const int editor = pid_of(offstage.session(id));
  CHECK_THAT(offstage.run({"shutdown"}).err, Contains("unsaved work"));

  SECTION("saved") {
    offstage.must_call("wait", {{"text", "Cancel"}, {"seconds", 60}}, id);
    offstage.must_call("perform", {{"action", "click"}, {"role", "button"}, {"name", "Save"}}, id);
    CHECK(comes_to_hold(offstage, "draft.txt", "not yet saved"));
  }
  SECTION("dismissed") { offstage.must_run({"dismiss", id}); }
  offstage.must_run({"shutdown"});
  CHECK(!is_alive(editor));
}

TEST_CASE("after the daemon is killed nothing of it is left, and the feed shows what may have happened") {
  Offstage offstage;
  open_editor(offstage);
  auto typing = offstage.start(
      {"call", "perform", Json{{"action", "type"}, {"text", std::string(100000, 'x')}}.dump()});
  REQUIRE(eventually([&] { return offstage.session("cli")["actions"] == 2; }));
  const std::set<int> started = descendants_of(offstage.daemon_pid());
  CHECK(started.size() >= 4);
  offstage.kill_daemon();

  CHECK_THAT(typing.finish().out, Contains("may have taken effect"));
  CHECK(eventually([&] { return std::ranges::none_of(started, is_alive); }));
  const Json last = offstage.run({"log", "cli", "--json"}).json_lines().back();
  CHECK(last["kind"] == "input");
  CHECK_THAT(last.value("text", ""), StartsWith("type \"xxx"));
}

TEST_CASE("the demo's applications do their work") {
  Offstage offstage;
  CHECK_THAT(offstage.must_run({"demo"}), Contains("ok     editor") && Contains("ok     calculator"));
  CHECK(std::filesystem::is_empty(offstage.home()));
}

}  // namespace offstage::test
