#include "tests/actors/engine.hpp"

namespace offstage::test {

using namespace std::chrono_literals;

namespace {

msg::Open task(const Engine& engine, std::string name) {
  return {{.kind = SessionKind::task, .name = std::move(name), .caller = engine.caller}};
}

void fill_every_slot(Engine& engine) {
  for (int number = 1; number <= 6; ++number)
    REQUIRE(engine.open_editor(std::to_string(number)).outcome == Outcome::changed);
}

}  // namespace

TEST_CASE("a seventh direct caller is busy until a slot is free") {
  Engine engine;
  fill_every_slot(engine);
  CHECK(engine.open_editor("7").code == ErrorCode::busy);
  must(engine.send(msg::Stop{"3"}).get());
  CHECK(engine.open_editor("7").outcome == Outcome::changed);
}

TEST_CASE("tasks queue for a slot, and start in order") {
  Engine engine;
  fill_every_slot(engine);
  const auto first = engine.send(task(engine, "first"));
  const auto second = engine.send(task(engine, "second"));
  CHECK(engine.session("first").state == SessionState::queued);
  CHECK(!first.answered());

  must(engine.send(msg::Stop{"1"}).get());
  CHECK(must(first.get()).id == engine.session("first").id);
  CHECK(engine.session("first").state == SessionState::running);
  CHECK(!second.answered());

  must(engine.send(msg::Stop{"second"}).get());
  CHECK(second.get().error().code == ErrorCode::stopped);
}

TEST_CASE("a task's session ends with the actor that opened it") {
  Engine engine;
  const auto opened = engine.send(task(engine, "task"));
  caf::anon_send_exit(opened.sender, caf::exit_reason::kill);
  engine.scheduler.run();
  CHECK(engine.session("task").state == SessionState::stopped);
}

TEST_CASE("a session is published before its window is resolved, and then follows it") {
  Engine engine;
  const auto opened = engine.open_editor();
  const auto first = std::get<SessionInfo>(engine.events.front().what);
  CHECK(first.state == SessionState::running);
  CHECK(!first.progress.window);
  CHECK(engine.session("cli").progress.window->id == opened.window);

  WindowId dialog;
  engine.world.on_send = [&](const Intent& /*intent*/) {
    dialog = engine.world.add_window(SurfaceKind::private_, first.id);
  };
  CHECK(engine.call("perform", click("Idle")).outcome == Outcome::changed);
  CHECK(engine.session("cli").progress.window->id == dialog);
}

TEST_CASE(
    "wherever Stop falls in a sequence, no input follows the session's exit and the summary has all that was "
    "sent") {
  const Json steps{{"steps", {fill("Name", "one"), fill("Name", "two"), click("Save")}}};
  bool finished_first = false;
  for (std::size_t head_start = 0; !finished_first; ++head_start) {
    CAPTURE(head_start);
    Engine engine;
    engine.open_editor();
    const auto request = engine.make_call("perform_sequence", steps);
    const auto call = engine.post(engine.supervisor, request);
    engine.scheduler.run(head_start);
    finished_first = call.answered();
    engine.world.on_send = [&](const Intent& /*intent*/) { CHECK(!request.call.cancel.stop_requested()); };
    const auto stopped = must(engine.send(msg::Stop{"cli"}).get());

    REQUIRE(call.answered());
    CHECK(std::cmp_greater_equal(stopped.at(0).progress.actions, engine.world.sent.size()));
    if (engine.world.sent.size() < 4) CHECK((!call.get() || call.get()->code == ErrorCode::stopped));
    CHECK(engine.journal.back().kind == FeedEntry::Kind::end);
  }
}

TEST_CASE("a stopped caller is told what was done, and starts again only when the person lets it") {
  Engine engine;
  engine.open_editor();
  engine.call("perform", fill("Name", "Ada"));
  must(engine.send(msg::Stop{"cli"}).get());

  const auto refused = engine.call("list_windows");
  CHECK(refused.code == ErrorCode::stopped);
  CHECK_THAT(refused.text, Contains("fill textbox \"Name\""));
  CHECK(engine.world.sent.size() == 2);

  SECTION("by approving") { must(engine.send(msg::Decide{"cli", {true}}).get()); }
  SECTION("by dismissing") { must(engine.send(msg::Dismiss{"cli"}).get()); }
  CHECK(engine.call("list_windows").outcome == Outcome::ok);
}

TEST_CASE("an idle session ends after 30 minutes, and the next call says that it starts afresh") {
  Engine engine;
  engine.open_editor();
  engine.advance(29min);
  const Ref old = engine.call("read_screen_ax").nodes->front().ref;
  engine.advance(29min);
  CHECK(engine.session("cli").state == SessionState::running);
  engine.advance(2min);
  CHECK(engine.session("cli").state == SessionState::done);
  CHECK(engine.world.surfaces_alive == 0);

  CHECK_THAT(engine.open_editor().text, Contains("fresh session"));
  CHECK(engine.call("perform", {{"action", "click"}, {"ref", to_string(old)}}).code == ErrorCode::stale_ref);
}

TEST_CASE("a crashed child ends its own session and no other") {
  Engine engine;
  engine.open_editor("victim");
  engine.open_editor("other");
  engine.world.reads_throw = true;
  CHECK(engine.call("read_screen_ax", {}, "victim").code == ErrorCode::stopped);
  engine.world.reads_throw = false;

  CHECK(engine.session("victim").state == SessionState::needs_attention);
  CHECK(engine.world.surfaces_alive == 1);
  CHECK(engine.call("perform", click("Save"), "other").outcome == Outcome::changed);
}

TEST_CASE("unsaved work is kept without a slot until it is resumed or dismissed") {
  Engine engine;
  engine.settings.limits.sessions = 1;
  engine.open_editor();
  engine.call("perform", fill("Name", "Ada"));
  engine.world.remains = Remains::unsaved_work;
  engine.advance(31min);
  CHECK(engine.session("cli").state == SessionState::needs_attention);
  CHECK(engine.send(msg::Shutdown{}).get().error().code == ErrorCode::busy);

  SECTION("another session can have the slot") {
    CHECK(engine.call("list_windows", {}, "other").outcome == Outcome::ok);
  }
  SECTION("resuming finds the window as it was") {
    CHECK_THAT(engine.call("read_screen_ax").text, Contains("Ada"));
  }
  SECTION("dismissing discards it") {
    must(engine.send(msg::Dismiss{"cli"}).get());
    CHECK(engine.world.trees.empty());
    CHECK(engine.world.surfaces_alive == 0);
  }
  SECTION("a forced shutdown discards it") {
    must(engine.send(msg::Shutdown{true}).get());
    CHECK(engine.world.surfaces_alive == 0);
  }
}

TEST_CASE("shutdown refuses if a running session turns out to hold unsaved work") {
  Engine engine;
  engine.open_editor();
  engine.world.remains = Remains::unsaved_work;
  CHECK(engine.send(msg::Shutdown{}).get().error().code == ErrorCode::busy);
  CHECK(engine.call("read_screen_ax").outcome == Outcome::ok);
}

TEST_CASE("one session at a time sends input to a window of the person's, and reading needs no lease") {
  Engine engine;
  engine.settings.permissions.accessibility = true;
  Json action = fill("Name", "Ada");
  action["windowID"] = to_string(engine.world.add_window(SurfaceKind::desktop));
  CHECK(engine.call("perform", action, "one").outcome == Outcome::changed);
  CHECK(engine.call("perform", action, "two").code == ErrorCode::busy);
  CHECK(engine.call("read_screen_ax", {{"windowID", action["windowID"]}}, "two").outcome == Outcome::ok);
  engine.advance(31s);
  CHECK(engine.call("perform", action, "two").outcome == Outcome::unchanged);
}

TEST_CASE("broken settings refuse every tool, while status and stop still work") {
  Engine engine;
  engine.open_editor();
  engine.settings_fault = Error{ErrorCode::unavailable, "line 3: bad"};
  CHECK_THAT(engine.call("read_screen_ax").text, Contains("line 3"));
  CHECK_THAT(engine.call("list_windows", {}, "new").text, Contains("line 3"));
  CHECK(must(engine.send(msg::Stop{}).get()).size() == 1);
}

}  // namespace offstage::test
