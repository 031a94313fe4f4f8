#include "actors/worker.hpp"

#include "messages/protocol/watching.hpp"
#include "tests/actors/engine.hpp"

namespace offstage::test {

using namespace std::chrono_literals;

namespace {

agent::Reply uses(const std::string& tool, const Json& arguments) {
  return {.uses = {{"id", tool, arguments.dump()}}, .tokens = {100, 60, 7}};
}

agent::Reply says(std::string text) { return {.text = std::move(text), .tokens = {100, 60, 7}}; }
agent::Reply opens() { return uses("open_app", {{"app", "editor"}}); }

/// A worker whose model follows a script.
struct Scripted {
  struct Script final : Chat {
    Result<agent::Reply> send(agent::Turn turn, const Deadline& deadline) override {
      turns.push_back(std::move(turn));
      stop = deadline.stop;
      if (meanwhile) meanwhile();
      if (replies.empty()) return fail(ErrorCode::unavailable, "the script has run out");
      agent::Reply reply = std::move(replies.front());
      replies.pop_front();
      return reply;
    }

    std::deque<agent::Reply> replies;
    std::vector<agent::Turn> turns;
    std::function<void()> meanwhile;
    std::stop_token stop;
  };

  Scripted() { engine.settings.model.name = "scripted"; }

  Pending<Result<TaskResult>> start(std::deque<agent::Reply> replies) {
    model->replies = std::move(replies);
    spec.caller = engine.caller;
    auto pending =
        engine.post(spawn_worker(engine.system, ports, engine.supervisor, spec, assignment), msg::RunTask{});
    engine.scheduler.run();
    return pending;
  }

  TaskResult run(std::deque<agent::Reply> replies) { return must(start(std::move(replies)).get()); }

  /// Lets time pass while the model thinks.
  void think_for(caf::timespan time) {
    model->meanwhile = [this, time] { engine.scheduler.advance_time(time); };
  }

  void ask_for_approvals() {
    engine.settings.policy.preset = Preset::balanced;
    engine.watch_approvals();
  }

  void approve() { must(engine.send(msg::Decide{engine.approvals().at(0).id.text, {true}}).get()); }

  WindowId give_window() {
    engine.settings.permissions = {true, true};
    const WindowId id = engine.world.add_window(SurfaceKind::desktop);
    assignment.window = {id.pid, std::to_string(id.number)};
    return id;
  }

  std::shared_ptr<Script> model = std::make_shared<Script>();
  agent::Briefing briefing;
  SharedPorts ports;
  Engine engine{[this](Ports& made) {
    made.model = [this](const auto& /*model*/, const auto& /*environment*/, const agent::Briefing& given) {
      briefing = given;
      return model;
    };
    ports = std::make_shared<const Ports>(made);
  }};
  SessionSpec spec{.name = "do"};
  agent::Assignment assignment{"Save it"};
};

}  // namespace

TEST_CASE_METHOD(Scripted, "a reply with no tool call is the answer, and the cost is counted") {
  think_for(2s);
  const TaskResult result = run({opens(), uses("perform", click("Save")), says("It is saved.")});
  CHECK(result.state == SessionState::done);
  CHECK(result.answer == "It is saved.");
  CHECK(result.steps == 2);
  CHECK(engine.world.sent.size() == 2);
  CHECK_THAT(model->turns.at(2).answers.at(0).text, Contains("Saved"));
  const TaskCost cost = result.cost.value_or(TaskCost{});
  CHECK(cost.model_calls == 3);
  CHECK(std::tuple{cost.tokens.input, cost.tokens.cached, cost.tokens.output} == std::tuple{300, 180, 21});
  CHECK(cost.model == 6s);
}

TEST_CASE_METHOD(Scripted, "with no model set the worker says how to set one") {
  engine.settings.model.name.clear();
  const auto result = start({}).get();
  REQUIRE(!result);
  CHECK_THAT(result.error().message, Contains("offstage config set model.name"));
}

TEST_CASE_METHOD(Scripted, "a task ends at its limit of steps, with what it has so far") {
  std::deque replies{opens()};
  for (int count = 0; count < 30; ++count)
    replies.push_back(uses("perform", fill("Name", std::to_string(count))));
  replies[5].text = "Half way.";
  const TaskResult result = run(replies);
  CHECK(result.state == SessionState::needs_attention);
  CHECK(engine.world.sent.size() == 24);
  CHECK_THAT(result.answer, StartsWith("[Not finished: it reached its limit of 24 steps]\nHalf way.") &&
                                Contains("Actions sent: 24"));
}

TEST_CASE_METHOD(Scripted, "the last allowed step may still be followed by the answer") {
  engine.settings.limits.steps = 1;
  CHECK(run({opens(), says("Open.")}).state == SessionState::done);
}

TEST_CASE_METHOD(Scripted, "a task ends after 300 s of active work, and aborts the request in flight") {
  think_for(150s);
  const TaskResult result = run({opens(), uses("perform", click("Save")), says("Saved.")});
  CHECK(result.state == SessionState::needs_attention);
  CHECK_THAT(result.answer, StartsWith("[Not finished: it reached its limit of 300 s of active work]"));
  CHECK(model->stop.stop_requested());
  CHECK(engine.world.sent.size() == 1);
}

TEST_CASE_METHOD(Scripted, "waiting for approvals counts towards the 600 s in all, not the active time") {
  ask_for_approvals();
  const auto task = start({opens(), uses("perform", fill("Name", "a")), uses("perform", fill("Name", "b")),
                           uses("perform", fill("Name", "c"))});
  for (int round = 0; round < 2; ++round) {
    engine.advance(250s);
    approve();
  }
  engine.advance(99s);
  CHECK(!task.answered());
  engine.advance(1s);
  const TaskResult result = must(task.get());
  CHECK(result.state == SessionState::needs_attention);
  CHECK_THAT(result.answer, StartsWith("[Not finished: it reached its limit of 600 s in all]"));
  CHECK(result.cost.value_or(TaskCost{}).waiting == 600s);
  CHECK(engine.approvals().empty());
  CHECK(engine.world.sent.size() == 3);
}

TEST_CASE_METHOD(Scripted, "time in the queue counts towards no limit") {
  engine.settings.limits.sessions = 1;
  engine.open_editor();
  const auto task = start({says("Nothing to do.")});
  engine.advance(20min);
  must(engine.send(msg::Stop{"cli"}).get());
  CHECK(must(task.get()).state == SessionState::done);
}

TEST_CASE_METHOD(Scripted, "a take-over pauses both clocks, and the model then sees the window afresh") {
  ask_for_approvals();
  const auto task = start({opens(), uses("perform", click("Save")), says("They did it.")});
  const SessionActor session = must(engine.send(msg::Reach{"do"}).get()).actor;
  engine.post(session, msg::TakeOver{true});
  engine.scheduler.run();
  engine.advance(20min);
  CHECK(!task.answered());
  engine.world.element("status").name = "Saved by hand";
  engine.post(session, msg::TakeOver{false});
  engine.scheduler.run();
  CHECK(must(task.get()).state == SessionState::done);
  CHECK_THAT(model->turns.at(2).text, Contains("handed back") && Contains("Saved by hand"));
  CHECK(engine.world.sent.size() == 1);
}

TEST_CASE_METHOD(Scripted, "the screen's context comes with the goal only where it is enabled") {
  engine.settings.permissions = {true, true};
  engine.world.trees.at(engine.world.add_window(SurfaceKind::desktop)).window.frontmost = true;
  const bool enabled = engine.settings.agents.at("default").screen_context = GENERATE(false, true);
  run({says("Seen.")});
  CHECK((model->turns.at(0).text.find("On the person's screen") != std::string::npos) == enabled);
}

TEST_CASE_METHOD(Scripted, "a card number reaches a model only if it, and any agent that asked, is local") {
  give_window();
  engine.world.element("name").value = "4111 1111 1111 1111";
  engine.caller.local.reset();
  engine.settings.model.local = GENERATE(false, true);
  const bool local_agent = engine.settings.agents.at("default").local = GENERATE(false, true);
  spec.parent = GENERATE("", "mcp");
  run({says("Seen.")});
  CHECK((model->turns.at(0).text.find("4111 1111 1111 1111") != std::string::npos) ==
        (engine.settings.model.local && (local_agent || spec.parent.empty())));
}

TEST_CASE_METHOD(Scripted, "the same action four times with no progress is a stall") {
  const auto idle = GENERATE(uses("perform", click("Idle")), uses("perform", click("Missing")),
                             uses("read_screen_ax", Json::object()));
  const TaskResult result = run({opens(), idle, idle, idle, idle, idle});
  CHECK(result.state == SessionState::needs_attention);
  CHECK(result.steps == 5);
  CHECK_THAT(result.answer, StartsWith("[Not finished: it stalled: the same action"));
  CHECK_THAT(model->turns.back().answers.at(0).text, Contains("Do something else"));
}

TEST_CASE_METHOD(Scripted, "an action that keeps changing something is no stall") {
  engine.world.on_send = [this](const Intent& intent) {
    if (intent.window) engine.world.element("status").name += "+";
  };
  const auto next = uses("perform", click("Idle"));
  CHECK(run({opens(), next, next, next, next, next, says("Done.")}).state == SessionState::done);
}

TEST_CASE_METHOD(Scripted, "three malformed replies in a row are a stall, and none of them acts") {
  const auto bad = GENERATE(
      agent::Reply{.uses = {{"id", "perform", "{\"action\":"}}}, uses("no_such_tool", Json::object()),
      uses("perform", {{"action", "poke"}}), uses("computer_use_task", {{"goal", "x"}}), says(" "),
      says("<tool_response>\nchanged\n</tool_response>"), says(R"({"name": "perform", "arguments": {}})"),
      agent::Reply{.uses = {{"id", "perform", click("Save").dump()}}, .end = agent::Reply::End::cut_off});
  const TaskResult result = run({bad, bad, opens(), bad, bad, bad, says("Done.")});
  CHECK(result.state == SessionState::needs_attention);
  CHECK_THAT(result.answer, StartsWith("[Not finished: it stalled: the model sent 3 malformed replies"));
  CHECK(model->turns.size() == 6);
  CHECK(engine.world.sent.size() == 1);
}

TEST_CASE_METHOD(Scripted, "a claim of success after an unverified action is challenged once") {
  const auto idle = uses("perform", click("Idle"));
  const TaskResult result = run({opens(), idle, says("Done."), idle, says("Really done.")});
  CHECK_THAT(model->turns.at(3).text, Contains("not seen to work"));
  CHECK(result.answer == "Really done.");
}

TEST_CASE_METHOD(Scripted, "a claim of success after a call that could not be run is challenged too") {
  run({uses("perform", {{"action", "poke"}}), says("Done.")});
  CHECK_THAT(model->turns.at(2).text, Contains("not seen to work"));
}

TEST_CASE_METHOD(Scripted, "the model can say that it failed, or that it needs the person") {
  const bool needs_person = GENERATE(false, true);
  const TaskResult result =
      run({uses("give_up", {{"reason", "A sign-in."}, {"needs_person", needs_person}})});
  CHECK(result.state == SessionState::needs_attention);
  CHECK_THAT(result.answer,
             Contains(needs_person ? "needs the person" : "gave up") && Contains("A sign-in."));
}

TEST_CASE_METHOD(Scripted, "a reply's calls stop at the first that fails, and all are answered") {
  agent::Reply both = uses("perform", fill("Missing", "x"));
  both.uses.push_back({"second", "perform", click("Save").dump()});
  run({opens(), both});
  CHECK(engine.world.sent.size() == 1);
  CHECK(model->turns.at(2).answers.at(1).id == "second");
}

TEST_CASE_METHOD(Scripted, "a given window comes with the goal, and the work stays in it") {
  const WindowId given = give_window();
  const WindowId other = engine.world.add_window(SurfaceKind::desktop);
  Json elsewhere = click("Save");
  elsewhere["windowID"] = fmt::format("{}/{}", given.pid + 1, other.number);
  run({opens(), uses("perform_sequence", {{"steps", {elsewhere}}}), uses("perform", click("Save")),
       says("Done.")});
  CHECK_THAT(model->turns.at(0).text, Contains("button \"Save\"") && Contains("Goal: Save it"));
  CHECK_THAT(model->turns.at(2).answers.at(0).text, Contains("stays in the window"));
  REQUIRE(engine.world.sent.size() == 1);
  CHECK(engine.world.sent[0].window == given);
}

TEST_CASE_METHOD(Scripted, "a window that is not there costs no model call") {
  assignment.window = {1, "1"};
  CHECK(run({}).state == SessionState::needs_attention);
  CHECK(model->turns.empty());
}

TEST_CASE_METHOD(Scripted, "only grounding adds a screenshot to every step") {
  engine.settings.model.local = true;
  give_window();
  assignment.grounding = GENERATE(false, true);
  run({uses("perform", click("Save")), says("Done.")});
  REQUIRE(model->turns.size() == 2);
  for (const agent::Turn& turn : model->turns) CHECK(turn.image.has_value() == assignment.grounding);
}

TEST_CASE_METHOD(Scripted, "a stopped task gives a summary, and its caller needs the person to start again") {
  spec.parent = "cli";
  ask_for_approvals();
  const auto task = start({opens(), uses("perform", click("Save"))});
  must(engine.send(msg::Stop{"do"}).get());
  const TaskResult result = must(task.get());
  CHECK(result.state == SessionState::stopped);
  CHECK_THAT(result.answer, Contains("the person stopped it. Ask the person") && Contains("Actions sent: 1"));
  CHECK(model->turns.size() == 2);

  CHECK(engine.open_editor().code == ErrorCode::stopped);
  CHECK(!start({says("Again.")}).get());
  must(engine.send(msg::Dismiss{"do"}).get());
  CHECK(run({says("Again.")}).state == SessionState::done);
}

TEST_CASE_METHOD(Scripted, "a task inherits the lease of its caller, and of nobody else") {
  Json first = fill("Name", "mine");
  first["windowID"] = to_string(give_window());
  REQUIRE(engine.call("perform", first).outcome == Outcome::changed);
  spec.parent = GENERATE("cli", "another");
  run({uses("perform", click("Save"))});
  CHECK(engine.world.sent.size() == (spec.parent == "cli" ? 2 : 1));
}

}  // namespace offstage::test
