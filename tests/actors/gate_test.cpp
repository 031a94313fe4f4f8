#include "actors/approval_gate.hpp"
#include "actors/input_router.hpp"
#include "tests/actors/engine.hpp"

namespace offstage::test {

using namespace std::chrono_literals;

namespace {

/// An editor is open, and a click on Save waits for the person.
struct Asking {
  Asking() {
    engine.open_editor();
    engine.settings.policy.preset = Preset::balanced;
    engine.watch_approvals();
    call = engine.send(request);
    REQUIRE(engine.approvals().size() == 1);
  }

  ToolResult answer(Answer given) {
    must(engine.send(msg::Decide{engine.approvals().front().id.text, std::move(given)}).get());
    return must(call.get());
  }

  bool clicked() { return engine.world.sent.size() > 1; }

  Engine engine;
  msg::CallIn request = engine.make_call("perform", click("Save"));
  Pending<Result<ToolResult>> call;
};

}  // namespace

TEST_CASE("each preset treats navigation, edits and consequential actions as its row says") {
  using Code = std::optional<ErrorCode>;
  const Code goes;
  const Code asks = ErrorCode::needs_approval;
  const Code blocked = ErrorCode::blocked;
  const auto [preset, navigation, edit, consequential] = GENERATE_COPY(table<Preset, Code, Code, Code>({
      {Preset::read_only, goes, blocked, blocked},
      {Preset::cautious, asks, asks, asks},
      {Preset::balanced, goes, asks, asks},
      {Preset::trusted, goes, goes, asks},
      {Preset::autonomous, goes, goes, goes},
  }));
  Engine engine;
  engine.open_editor();
  engine.settings.policy.preset = preset;
  CHECK(engine.call("read_screen_ax").outcome == Outcome::ok);
  CHECK(engine.call("perform", click("Help")).code == navigation);
  CHECK(engine.call("perform", fill("Name", "Ada")).code == edit);
  CHECK(engine.call("perform", click("Save")).code == consequential);
  CHECK(engine.world.sent.size() == 1U + !navigation + !edit + !consequential);
}

TEST_CASE("the agent's ceiling caps the preset of a run, and its capability is off until set") {
  Engine engine;
  engine.open_editor();
  engine.caller.preset = Preset::autonomous;
  engine.settings.agents["default"].ceiling = Preset::read_only;
  CHECK(engine.call("perform", click("Save")).code == ErrorCode::blocked);
  engine.caller.agent = "other";
  CHECK(engine.call("list_windows").code == ErrorCode::bad_request);
  engine.settings.agents["other"] = {};
  CHECK(engine.call("list_windows").code == ErrorCode::permission);
}

TEST_CASE("the two permissions are separate, and apply to the next call") {
  Engine engine;
  const Json window{{"windowID", to_string(engine.world.add_window(SurfaceKind::desktop))}};
  for (const auto [accessibility, recording] :
       {std::pair{false, false}, {true, false}, {false, true}, {true, true}, {false, false}}) {
    CAPTURE(accessibility, recording);
    engine.settings.permissions = {accessibility, recording};
    CHECK((engine.call("read_screen_ax", window).code == ErrorCode::permission) == !accessibility);
    CHECK((engine.call("screenshot", window).code == ErrorCode::permission) == !recording);
    CHECK(engine.call("list_windows").windows->empty() == (!accessibility && !recording));
  }
  CHECK(engine.call("open_app", {{"app", "editor"}, {"surface", "desktop"}}).code == ErrorCode::permission);
  CHECK(engine.world.sent.empty());
}

TEST_CASE_METHOD(Asking, "an action waits for the person, and is sent once they approve") {
  CHECK(engine.session("cli").state == SessionState::waiting_approval);
  CHECK_THAT(engine.approvals().front().element, Contains("Save"));
  CHECK(!clicked());
  CHECK(answer({true}).outcome == Outcome::changed);
  CHECK(engine.session("cli").state == SessionState::running);
}

TEST_CASE_METHOD(Asking, "a rejection's reason reaches the agent") {
  const ToolResult result = answer({false, "not that file"});
  CHECK(result.code == ErrorCode::rejected);
  CHECK_THAT(result.text, Contains("not that file"));
  CHECK(!clicked());
}

TEST_CASE_METHOD(Asking, "a request that nobody answers fails after five minutes") {
  engine.advance(299s);
  CHECK(!call.answered());
  engine.advance(2s);
  CHECK(must(call.get()).code == ErrorCode::needs_approval);
  CHECK(engine.approvals().empty());
}

TEST_CASE_METHOD(Asking, "a request is withdrawn when its call is cancelled or its session is stopped") {
  const ApprovalId id = engine.approvals().front().id;
  SECTION("cancelled") { request.call.cancel.request_stop(); }
  SECTION("stopped") { engine.send(msg::Stop{}); }
  engine.scheduler.run();
  CHECK(must(call.get()).code == ErrorCode::stopped);
  CHECK(!engine.send(msg::Decide{id.text, {true}}).get());
  CHECK(!clicked());
}

TEST_CASE_METHOD(Asking, "an approval is void if its target has changed meanwhile") {
  SECTION("renamed") { engine.world.element("save").name = "Delete everything"; }
  SECTION("replaced") { engine.world.element("save").key = {"other"}; }
  SECTION("on another site") { engine.world.trees.begin()->second.window.url = "https://other.example/"; }
  SECTION("closed") { engine.world.trees.clear(); }
  CHECK(answer({true}).code == ErrorCode::window_changed);
  CHECK(!clicked());
}

TEST_CASE_METHOD(Asking, "an approval survives other changes in the window") {
  engine.world.element("status").name = "Syncing";
  CHECK(answer({true}).outcome == Outcome::changed);
}

TEST_CASE_METHOD(Asking, "an approval does not outlast a block that was set meanwhile") {
  engine.settings.policy.preset = Preset::read_only;
  CHECK(answer({true}).code == ErrorCode::blocked);
  CHECK(!clicked());
}

TEST_CASE("a router takes each permit once, and only from its own session's gate") {
  static_assert(!std::is_default_constructible_v<Permit>);
  SharedPorts ports;
  Engine engine{[&](const Ports& made) { ports = std::make_shared<const Ports>(made); }};
  const auto surface = make_fake_surface(engine.world, SurfaceKind::private_);
  const auto router = spawn_input_router(engine.system, ports, {"own"});
  caf::anon_send(router, msg::Connect<Input>{SurfaceKind::private_, must(surface->attach({}, {})).input});

  const auto context =
      std::make_shared<const CallContext>(CallContext{must(ports->settings()), engine.caller});
  const auto permit_from = [&](const char* session) {
    const Proposal proposal{{{Verb::open_app}, SurfaceKind::private_}, {{.surface = SurfaceKind::private_}}};
    const auto permit = engine.post(spawn_approval_gate(engine.system, ports, engine.supervisor, {session}),
                                    msg::Authorise{context, proposal});
    engine.scheduler.run();
    return must(permit.get());
  };
  const Permit own = permit_from("own");
  for (const Permit& permit : {permit_from("other"), own, own})
    engine.post(router, msg::Deliver{context, permit});
  engine.scheduler.run();
  CHECK(engine.world.sent.size() == 1);
}

}  // namespace offstage::test
