#include <random>

#include "tests/actors/engine.hpp"

namespace offstage::test {
namespace {

struct Watched {
  Watched() {
    engine.world.first_elements.push_back({{"city"}, 0, Role::textbox, "City", "", {State::editable}});
    engine.world.first_elements.push_back({{"pay"}, 0, Role::button, "Pay"});
    engine.world.first_elements.push_back({{"me"}, 0, Role::button, "Account: ada@example.org"});
    open("https://a.example/");
    engine.settings.policy.preset = Preset::balanced;
    engine.watch_approvals();
  }

  void open(const std::string& url, const std::string& session = "cli") {
    engine.call("open_urls", {{"urls", {url}}}, session);
  }

  Pending<Result<ToolResult>> start(const Json& action, const std::string& session = "cli") {
    return engine.send(engine.make_call("perform", action, session));
  }

  ApprovalRequest request() {
    REQUIRE(engine.approvals().size() == 1);
    return engine.approvals().front();
  }

  Result<> answer(Answer given) {
    return engine.send(msg::Decide{request().id.text, std::move(given)}).get();
  }

  /// Whether the action waits for the person, who then rejects it.
  bool asks(const Json& action, const std::string& session = "cli") {
    if (start(action, session).answered()) return false;
    must(answer({false}));
    return true;
  }

  Engine engine;
};

}  // namespace

TEST_CASE_METHOD(Watched, "a request shows the place, the account, the whole text and a picture") {
  const std::string text(500, 'x');
  start(fill("Name", text));
  const ApprovalRequest shown = request();
  CHECK(shown.url == "https://a.example/");
  CHECK(shown.account == "ada@example.org");
  CHECK(shown.text == text);
  CHECK(shown.effect == Effect::edit);
  CHECK(shown.picture);
}

TEST_CASE_METHOD(Watched, "one request covers a run of edits, and each consequential step gets its own") {
  const Json steps = {fill("Name", "Ada"), fill("City", "London"), click("Save"), click("Save"),
                      fill("City", "Paris")};
  const auto call = engine.send(engine.make_call("perform_sequence", {{"steps", steps}}));
  REQUIRE(request().steps.size() == 1);
  CHECK_THAT(request().steps.front(), Contains("City") && Contains("London"));
  for (const std::size_t sent : {3, 4, 5, 6}) {
    must(answer({true}));
    CHECK(engine.world.sent.size() == sent);
  }
  CHECK(must(call.get()).outcome == Outcome::changed);
}

TEST_CASE_METHOD(Watched,
                 "a step of a run is asked about again if it is no longer what the person was shown") {
  const Json steps = {fill("Name", "Ada"), fill("City", "London")};
  engine.world.on_send = [&](const Intent&) {
    engine.world.trees.begin()->second.window.url = "https://b.example/";
  };
  engine.send(engine.make_call("perform_sequence", {{"steps", steps}}));
  must(answer({true}));
  CHECK(request().url == "https://b.example/");
  CHECK(engine.world.element("city").value.empty());
}

TEST_CASE_METHOD(Watched,
                 "a lasting approval allows one class of effect in one origin, until it is withdrawn") {
  const Span span = GENERATE(Span::session, Span::always);
  start(fill("Name", "Ada"));
  must(answer({true, "", span}));
  CHECK(!asks(fill("City", "London")));
  CHECK(asks(click("Save")));
  open("https://a.example/", "other");
  CHECK(asks(fill("City", "London"), "other") == (span == Span::session));

  const auto standing = must(engine.send(msg::GetStanding{}).get());
  REQUIRE(standing.size() == 1);
  CHECK(standing.front().grant == Grant{Grant::Kind::edit, "https://a.example"});
  SECTION("another origin") { engine.world.trees.begin()->second.window.url = "https://a.example:8443/"; }
  SECTION("withdrawn") { must(engine.send(msg::Decide{standing.front().id.text, {false}}).get()); }
  CHECK(asks(fill("City", "Paris")));
}

TEST_CASE_METHOD(Watched,
                 "autopilot approves one session's actions in the browser until it is switched off") {
  open("https://a.example/", "other");
  const auto waiting = start(click("Save"));
  must(engine.send(msg::SetAutopilot{"cli", true}).get());
  CHECK(must(waiting.get()).outcome == Outcome::changed);
  CHECK(!asks(click("Save")));
  CHECK(asks(click("Save"), "other"));
  SECTION("switched off") { must(engine.send(msg::SetAutopilot{"cli", false}).get()); }
  SECTION("outside the browser") { engine.open_editor(); }
  CHECK(asks(click("Save")));
}

TEST_CASE_METHOD(Watched,
                 "neither a lasting approval nor autopilot lifts a block, a ceiling or a payment's gate") {
  start(click("Save"));
  must(answer({true, "", Span::always}));
  must(engine.send(msg::SetAutopilot{"cli", true}).get());
  const auto sent = engine.world.sent.size();

  start(click("Pay"));
  CHECK(!answer({true, "", Span::always}));
  must(answer({false}));
  engine.settings.agents["default"].ceiling = Preset::trusted;
  CHECK(asks(click("Save")));
  engine.settings.policy.blocked_sites = {"a.example"};
  CHECK(engine.call("perform", click("Save")).code == ErrorCode::blocked);
  CHECK(engine.world.sent.size() == sent);
}

TEST_CASE("no order of messages gets more input past the gate than the person approved") {
  std::size_t delivered = 0;
  for (unsigned seed = 0; seed < 60; ++seed) {
    Engine engine;
    engine.open_editor();
    engine.settings.policy.preset = Preset::balanced;
    engine.watch_approvals();
    std::mt19937 random{seed};
    std::vector<std::stop_source> cancels;
    // Each call fills in a text of its own, so that what was sent can be traced to an answer.
    std::multimap<std::string, Pending<Result<>>> approvals;
    for (int step = 0; step < 60; ++step) {
      std::vector<ApprovalRequest> published;
      for (const Event& event : engine.events) {
        if (const auto* request = std::get_if<ApprovalRequest>(&event.what)) published.push_back(*request);
      }
      const auto move = random() % 20;
      if (move < 5) {
        const auto call = engine.make_call("perform", fill("Name", std::to_string(step)));
        cancels.push_back(call.call.cancel);
        engine.post(engine.supervisor, call);
      } else if (move < 14 && !published.empty()) {
        // Mostly the latest, and sometimes one that is long closed.
        const ApprovalRequest& request =
            published.at(move < 12 ? published.size() - 1 : random() % published.size());
        const bool approved = random() % 2 == 0;
        auto decided = engine.post(engine.supervisor, msg::Decide{request.id.text, {approved}});
        if (approved) approvals.emplace(request.text, std::move(decided));
      } else if (move == 14 && !cancels.empty()) {
        cancels.at(random() % cancels.size()).request_stop();
      } else if (move == 15) {
        engine.post(engine.supervisor, msg::SetAutopilot{"cli", true});
      } else if (move == 16) {
        engine.post(engine.supervisor, msg::Decide{"cli", {true, "", Span::always}});
      } else if (move == 17 && random() % 8 == 0) {
        engine.post(engine.supervisor, msg::Stop{});
      }
      auto& jobs = engine.scheduler.jobs;
      for (auto turns = random() % 30; turns > 0 && !jobs.empty(); --turns) {
        std::swap(jobs.front(), jobs.at(random() % jobs.size()));
        engine.scheduler.run_once();
      }
    }
    engine.scheduler.run();

    std::set<std::string> texts;
    for (const Intent& intent : std::span{engine.world.sent}.subspan(1)) {
      const auto [first, last] = approvals.equal_range(intent.action.text);
      const bool approved =
          std::any_of(first, last, [](const auto& entry) { return entry.second.get().has_value(); });
      if (!approved || !texts.insert(intent.action.text).second)
        FAIL("seed " << seed << " sent " << intent.action.text);
    }
    delivered += texts.size();
  }
  CHECK(delivered > 30);
}

}  // namespace offstage::test
