#include "tests/actors/engine.hpp"

namespace offstage::test {
namespace {

struct Editing {
  Editing() { window = engine.open_editor().window.value(); }

  std::vector<FeedEntry::Kind> kinds_since(std::size_t start) const {
    std::vector<FeedEntry::Kind> kinds;
    for (std::size_t index = start; index < engine.journal.size(); ++index)
      kinds.push_back(engine.journal[index].kind);
    return kinds;
  }

  Engine engine;
  World& world = engine.world;
  WindowId window;
};

}  // namespace

TEST_CASE_METHOD(Editing, "an action is written down before it is sent, and synced if it is consequential") {
  using enum FeedEntry::Kind;
  const std::size_t before = engine.journal.size();
  engine.call("read_screen_ax");
  world.on_send = [&](const Intent& /*intent*/) { CHECK(engine.journal.back().kind == input); };
  engine.call("perform", fill("Name", "Ada"));
  CHECK(kinds_since(before) == std::vector{observation, proposal, decision, input, verification});
  CHECK(engine.synced.empty());
  engine.call("perform", click("Save"));
  CHECK(engine.synced.size() == 1);
}

TEST_CASE_METHOD(Editing, "an action that cannot be written down is not sent") {
  engine.disk_full = true;
  CHECK_THAT(engine.call("perform", click("Save")).text, Contains("No space left"));
  CHECK(world.sent.size() == 1);
}

TEST_CASE_METHOD(Editing, "what is typed into a password field is in no result, status or journal") {
  world.element("name").states.set(State::password);
  world.on_send = [&](const Intent& /*intent*/) { world.element("name").value = "•"; };
  std::string all =
      engine.call("perform", fill("Name", "hunter2")).text + engine.session("cli").progress.summary();
  for (const FeedEntry& entry : engine.journal) all += entry.text;
  CHECK(world.sent.back().action.text == "hunter2");
  CHECK_THAT(all, !Contains("hunter2"));
}

TEST_CASE_METHOD(Editing, "a result gives the difference and the route") {
  const ToolResult result = engine.call("perform", click("Save"));
  CHECK(result.text == "changed: click button \"Save\" e2\n~ status \"Saved\" e5");
  CHECK(result.route == Route::accessibility);
}

TEST_CASE_METHOD(Editing, "input that only moves the focus is unchanged") {
  world.on_send = [&](const Intent& /*intent*/) { world.element("idle").states.set(State::focused); };
  const ToolResult result = engine.call("perform", click("Idle"));
  CHECK(result.outcome == Outcome::unchanged);
  CHECK_THAT(result.text, Contains("may still have taken effect"));
}

TEST_CASE_METHOD(Editing, "an effect that takes a while is waited for") {
  world.later = {[] {}, [] {}, [&] { world.element("status").name = "Done at last"; }};
  CHECK_THAT(engine.call("perform", click("Idle")).text, StartsWith("changed") && Contains("Done at last"));
}

TEST_CASE_METHOD(Editing,
                 "a change that comes later is reported with the next result, and is not that action's") {
  engine.call("perform", click("Idle"));
  world.element("status").name = "Uploaded";
  const ToolResult next = engine.call("perform", click("Idle"));
  CHECK(next.outcome == Outcome::unchanged);
  CHECK_THAT(next.text, Contains("since the last result:\n~ status \"Uploaded\""));
}

TEST_CASE_METHOD(Editing, "a ticking clock is not an action's effect, but a counter is") {
  world.element("status").name = "12:00:01";
  engine.call("read_screen_ax");
  const auto shows = [&](const char* text) { return [=, this] { world.element("status").name = text; }; };
  SECTION("a clock") {
    world.later = {shows("12:00:02"), shows("12:00:03"), shows("12:00:04")};
    CHECK(engine.call("perform", click("Idle")).outcome == Outcome::unchanged);
  }
  SECTION("a counter") {
    world.later = {shows("12:00:02")};
    CHECK(engine.call("perform", click("Idle")).outcome == Outcome::changed);
  }
  SECTION("a real effect beside a clock") {
    world.later = {shows("12:00:02"), shows("12:00:03"),
                   [&] { world.element("idle").states.set(State::disabled); }};
    CHECK(engine.call("perform", click("Idle")).outcome == Outcome::changed);
  }
}

TEST_CASE_METHOD(Editing, "the router goes on only from a route that had no effect") {
  world.routes = {Route::accessibility, Route::addressed_events, Route::borrowed_pointer};
  world.refusals = {Attempt::Kind::no_effect};
  CHECK(engine.call("perform", click("Idle")).route == Route::addressed_events);
  CHECK(world.sent.size() == 2);
  world.refusals.assign(3, Attempt::Kind::no_effect);
  CHECK(engine.call("perform", click("Idle")).code == ErrorCode::no_route);
  CHECK(engine.session("cli").progress.actions == 2);
}

TEST_CASE_METHOD(Editing, "a failure says whether input had gone out, whatever its code") {
  world.element("save").states.set(State::disabled);
  CHECK(!engine.call("perform", click("Save")).sent);
  const Error covered{ErrorCode::not_actionable, "it is covered"};
  for (const bool sent : {false, true}) {
    const int before = engine.session("cli").progress.actions;
    world.failure = sent ? after_input(covered).value() : covered;
    const ToolResult result = engine.call("perform", click("Idle"));
    CHECK(result.code == ErrorCode::not_actionable);
    CHECK(result.sent == sent);
    CHECK(engine.session("cli").progress.actions - before == static_cast<int>(sent));
  }
}

TEST_CASE_METHOD(Editing, "a target that is disabled, missing or gone gets no input") {
  world.element("save").states.set(State::disabled);
  CHECK(engine.call("perform", click("Save")).code == ErrorCode::not_actionable);
  CHECK(engine.call("perform", click("Nothing")).code == ErrorCode::no_element);
  world.element("help").key = {"rebuilt"};
  CHECK(engine.call("perform", {{"action", "click"}, {"ref", "e3"}}).code == ErrorCode::stale_ref);
  CHECK(world.sent.size() == 1);
}

TEST_CASE_METHOD(Editing,
                 "an application that stops answering has changed only once its window is seen to go") {
  world.on_send = [&](const Intent& /*intent*/) { world.application_gone = true; };
  SECTION("the window stays") {
    CHECK_THAT(engine.call("perform", click("Idle")).text,
               StartsWith("error no_window") && Contains("was sent"));
  }
  SECTION("the window stays, with no tree") {
    world.on_send = [&](const Intent& /*intent*/) {
      world.trees[window].elements.clear();
      world.trees[window].advice = "This window offers no accessibility tree.";
    };
    CHECK_THAT(engine.call("perform", click("Idle")).text,
               StartsWith("error unavailable") && Contains("was sent"));
  }
  SECTION("the window goes a moment later") {
    world.later = {[] {}, [&] { world.trees.erase(window); }};
    CHECK_THAT(engine.call("perform", click("Idle")).text, StartsWith("changed") && Contains("\n- window"));
  }
}

TEST_CASE_METHOD(Editing, "a dialog is followed, keeps input from its owner, and is left when it closes") {
  WindowId dialog;
  const SessionId session = engine.session("cli").id;
  world.on_send = [&](const Intent& /*intent*/) {
    dialog = world.add_window(SurfaceKind::private_, session);
    world.trees[dialog].window.owner = window;
    world.trees[dialog].window.modal = true;
  };
  const ToolResult opened = engine.call("perform", click("Idle"));
  CHECK(opened.window == dialog);
  CHECK_THAT(opened.text, Contains("modal dialog") && Contains("button \"Save\""));

  Json behind = click("Save");
  behind["windowID"] = to_string(window);
  CHECK(engine.call("perform", behind).code == ErrorCode::not_actionable);

  world.on_send = [&](const Intent& /*intent*/) { world.trees.erase(dialog); };
  const ToolResult closed = engine.call("perform", click("Idle"));
  CHECK(world.sent.back().window == dialog);
  CHECK(closed.outcome == Outcome::changed);
  CHECK(closed.window == window);
}

TEST_CASE_METHOD(Editing,
                 "a session whose application has exited says how, and does not drift to another window") {
  const WindowId second = engine.open_editor().window.value();
  world.trees.erase(second);
  const ToolResult result = engine.call("perform", click("Save"));
  CHECK(result.code == ErrorCode::no_window);
  CHECK_THAT(result.text, Contains("status 3"));
}

TEST_CASE_METHOD(Editing, "a sequence goes on after unchanged, stops at an error, and says what was done") {
  const ToolResult result = engine.call(
      "perform_sequence", {{"steps", {click("Idle"), fill("Name", "Ada"), click("Nothing"), click("Save")}}});
  CHECK(result.code == ErrorCode::no_element);
  CHECK_THAT(result.text, Contains("step 3 of 4") && Contains("1. unchanged") && Contains("2. changed") &&
                              Contains("=\"Ada\""));
  CHECK(world.sent.size() == 3);
}

TEST_CASE_METHOD(Editing, "wait ends when its text comes or goes, or else times out") {
  world.later = {[] {}, [&] { world.element("status").name = "Finished"; }};
  CHECK_THAT(engine.call("wait", {{"text", "finished"}}).text, Contains("~ status \"Finished\""));
  CHECK(engine.call("wait", {{"text", "Ready"}, {"gone", true}}).outcome == Outcome::ok);
  CHECK(engine.call("wait", {{"text", "Never"}, {"seconds", 30}}).code == ErrorCode::timeout);
}

TEST_CASE_METHOD(Editing, "an expectation is not met by text that was there before") {
  auto request = engine.make_call("perform", click("Save"));
  request.call.expect = "Saved";
  request.call.patience = std::chrono::seconds{5};
  CHECK(must(engine.send(request).get()).outcome == Outcome::changed);
  CHECK(must(engine.send(request).get()).code == ErrorCode::timeout);

  world.on_send = [&](const Intent& /*intent*/) { world.element("status").name = "Saved as 1002"; };
  CHECK(must(engine.send(request).get()).confirmation == "Saved as 1002");
}

}  // namespace offstage::test
