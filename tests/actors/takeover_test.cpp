#include "tests/actors/engine.hpp"

namespace offstage::test {
namespace {

using Kind = HandInput::Kind;

SessionActor reach(Engine& engine, const std::string& session = "cli") {
  return must(engine.send(msg::Reach{session}).get()).actor;
}

template <Request M>
ReplyTo<M> tell(Engine& engine, const SessionActor& session, const M& message) {
  const auto pending = engine.post(session, message);
  engine.scheduler.run();
  return pending.get();
}

msg::ByHand typing(std::string text) { return {{{.kind = Kind::text, .text = std::move(text)}}}; }

}  // namespace

TEST_CASE("during a take-over the agent is refused, and afterwards it must look before it acts") {
  Engine engine;
  engine.open_editor();
  engine.world.sent.clear();
  const SessionActor session = reach(engine);
  must(tell(engine, session, msg::TakeOver{true}));
  CHECK(engine.session("cli").state == SessionState::taken_over);
  CHECK(engine.call("read_screen_ax").code == ErrorCode::taken_over);
  CHECK(engine.call("perform", click("Save")).code == ErrorCode::taken_over);

  must(tell(engine, session, msg::TakeOver{false}));
  CHECK(engine.session("cli").state == SessionState::running);
  engine.call("list_windows");
  CHECK(engine.call("perform", click("Save")).code == ErrorCode::taken_over);
  CHECK(engine.world.sent.empty());
  engine.call("read_screen_ax");
  CHECK(engine.call("perform", click("Save")).outcome == Outcome::changed);
}

TEST_CASE("input by hand needs a take-over, arrives in order and is not journalled") {
  Engine engine;
  engine.open_editor();
  const SessionActor session = reach(engine);
  CHECK(!tell(engine, session, typing("early")));
  CHECK(!tell(engine, session, msg::TakeOver{false}));

  engine.post(session, msg::TakeOver{true});
  engine.post(session, typing("secret one"));
  engine.post(session, typing("secret two"));
  must(tell(engine, session, msg::TakeOver{false}));
  CHECK(!tell(engine, session, typing("late")));

  std::vector<std::string> arrived;
  arrived.reserve(engine.world.by_hand.size());
  for (const HandInput& input : engine.world.by_hand)
    arrived.push_back(input.kind == Kind::text ? input.text : std::string{name_of(input.kind)});
  CHECK(arrived == std::vector<std::string>{"take", "secret one", "secret two", "give_back"});
  for (const FeedEntry& entry : engine.journal) CHECK(entry.text.find("secret") == std::string::npos);
}

TEST_CASE("a take-over withdraws the request that the agent waits on") {
  Engine engine;
  engine.open_editor();
  engine.world.sent.clear();
  engine.settings.policy.preset = Preset::cautious;
  engine.watch_approvals();
  const auto call = engine.send(engine.make_call("perform", click("Save")));
  REQUIRE(engine.approvals().size() == 1);
  must(tell(engine, reach(engine), msg::TakeOver{true}));
  CHECK(must(call.get()).code == ErrorCode::taken_over);
  CHECK(engine.approvals().empty());
  CHECK(engine.world.sent.empty());
}

TEST_CASE("a task pauses for a take-over, and does not end under the person's hands") {
  Engine engine;
  const OpenedSession task = must(
      engine.send(msg::Open{{.kind = SessionKind::task, .name = "task", .caller = engine.caller}}).get());
  must(tell(engine, task.actor, engine.make_call("open_app", {{"app", "editor"}}).call));
  must(tell(engine, task.actor, msg::TakeOver{true}));

  SECTION("a workflow's step goes on by itself") {
    msg::CallTool step = engine.make_call("perform", click("Save")).call;
    step.patience = std::chrono::seconds{1};
    const auto held = engine.post(task.actor, step);
    engine.scheduler.run();
    CHECK(!held.answered());
    must(tell(engine, task.actor, msg::TakeOver{false}));
    CHECK(must(held.get()).outcome == Outcome::changed);
  }
  SECTION("its end waits for the release") {
    const auto finish = engine.send(msg::Finish{task.id, {}});
    CHECK(engine.session("task").state == SessionState::taken_over);
    must(tell(engine, task.actor, msg::TakeOver{false}));
    CHECK(must(finish.get()).state == SessionState::done);
  }
  SECTION("Stop does not") {
    must(engine.send(msg::Stop{"task"}).get());
    CHECK(engine.session("task").state == SessionState::stopped);
  }
}

}  // namespace offstage::test
