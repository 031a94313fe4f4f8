#include <future>

#include "messages/agent/assignment.hpp"
#include "messages/agent/pictures.hpp"
#include "platform/llm/llm.hpp"
#include "tests/llm/stand_in/rules.hpp"
#include "tests/llm/stand_in/stand_in.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/display.hpp"

namespace offstage::test {

using namespace std::chrono_literals;

namespace {

Image picture() { return {ImageFormat::jpeg, 4, 4, "pixels"}; }
ModelApi either_api() { return GENERATE(ModelApi::anthropic, ModelApi::openai); }

struct Talk {
  Talk(ModelApi api, std::deque<Act> script) : server{api, std::move(script)} {}

  Result<agent::Reply> send(agent::Turn turn = {.text = "Goal"}, std::stop_token stop = {}) {
    if (!chat) {
      TRY(chat, llm::make_model(persistence)(model, environment, agent::briefing_for({})));
    }
    return chat->send(std::move(turn), Deadline::after(2min, std::move(stop)));
  }

  std::string complaint() {
    const auto reply = send();
    REQUIRE(!reply);
    return reply.error().message;
  }

  StandIn server;
  Settings::Model model = server.settings();
  Environment environment{{{"MODEL_KEY", StandIn::key}}};
  llm::Persistence persistence{.attempts = 3, .first_pause = 1ms};
  std::shared_ptr<Chat> chat;
};

}  // namespace

TEST_CASE("a conversation with parallel calls, errors, images and an empty reply keeps the API's rules") {
  Act two = Act::uses("screenshot", Json::object());
  two.reply.uses.push_back({"", "wait", R"({"text":"é"})"});
  Talk talk{either_api(), {two, Act::uses("list_apps", Json::object()), Act::says(""), Act::says("Done.")}};
  const agent::Reply first = must(talk.send());
  REQUIRE(first.uses.size() == 2);
  CHECK(first.uses[1].arguments == R"({"text":"é"})");
  CHECK(std::tuple{first.tokens.input, first.tokens.cached, first.tokens.output} == std::tuple{100, 60, 7});

  const auto second = must(
      talk.send({{{first.uses[0].id, "4x4", false, picture()}, {first.uses[1].id, "error \xff", true}}}));
  must(talk.send({{{second.uses.at(0).id, "none"}}, "Screenshot", picture()}));
  CHECK(must(talk.send({.text = "That was empty."})).text == "Done.");
  CHECK_THAT(talk.server.requests().at(1).dump(), Contains("cGl4ZWxz"));
}

TEST_CASE("the stand-in refuses a call that is left without an answer") {
  Talk talk{either_api(), {Act::uses("list_apps", Json::object()), Act::says("Done.")}};
  must(talk.send());
  CHECK_THAT(talk.complaint(), Contains("broken rule"));
}

TEST_CASE("Anthropic's cache is marked after the system prompt and the latest turn") {
  Talk talk{ModelApi::anthropic, std::deque(6, Act::says("Yes."))};
  for (int turn = 0; turn < 6; ++turn) must(talk.send());
  const Json last = talk.server.requests().back();
  CHECK(last["system"].back().contains("cache_control"));
  CHECK(last["messages"].back()["content"].back().contains("cache_control"));
}

TEST_CASE("a passing fault is met with the same request again, but not for ever") {
  const Act fault = GENERATE(Act::raw(429, "{}"), Act::raw(529, R"({"error":{"message":"Overloaded"}})"),
                             Act::raw(502, "<html>"), Act::raw(200, R"({"content": [{"ty)"),
                             Act::raw(200, "[]"), Act{Act::Kind::drop});
  Talk talk{either_api(), {fault, fault, Act::says("Done."), fault, fault, fault, Act::says("Too late.")}};
  CHECK(must(talk.send()).text == "Done.");
  const auto requests = talk.server.requests();
  REQUIRE(requests.size() == 3);
  CHECK(requests[0] == requests[2]);
  CHECK_THAT(talk.complaint(), Contains("no reply in 3 attempts"));
}

TEST_CASE("retry-after is honoured, unless it is longer than a task") {
  Talk talk{either_api(), {Act::raw(429, "{}", "1"), Act::says("Done."), Act::raw(429, "{}", "3600")}};
  const auto start = Clock::now();
  must(talk.send());
  CHECK(Clock::now() - start >= 1s);
  CHECK_THAT(talk.complaint(), Contains("HTTP 429"));
}

TEST_CASE("a request that hangs is sent again") {
  Talk talk{either_api(), std::deque(3, Act{Act::Kind::hang})};
  talk.persistence.silence = 200ms;
  CHECK_THAT(talk.complaint(), Contains("3 attempts (no reply came in time)"));
}

TEST_CASE("the stop token aborts a request in flight") {
  Talk talk{either_api(), {Act{Act::Kind::hang}}};
  const std::stop_source stop;
  auto reply = std::async(std::launch::async, [&] { return talk.send({.text = "Goal"}, stop.get_token()); });
  CHECK(eventually([&] { return talk.server.hanging() == 1; }));
  stop.request_stop();
  const auto stopped = reply.get();
  REQUIRE(!stopped);
  CHECK(stopped.error().code == ErrorCode::stopped);
  CHECK(eventually([&] { return talk.server.hanging() == 0; }));
}

TEST_CASE("a lasting fault is named, and not tried again") {
  const ModelApi api = either_api();
  const char* full = api == ModelApi::anthropic ? R"({"error":{"message":"prompt is too long: 9 > 8"}})"
                                                : R"({"error":{"code":"context_length_exceeded"}})";
  Talk talk{api, {Act::raw(400, full)}};
  SECTION("a full context") { CHECK_THAT(talk.complaint(), Contains("context is full")); }
  SECTION("a bad key, which is not repeated") {
    talk.environment.variables["MODEL_KEY"] = "sk-wrong";
    CHECK_THAT(talk.complaint(), Contains("refused the key") && !Contains("sk-wrong"));
  }
  SECTION("an unknown model") {
    talk.model.name = "other";
    CHECK_THAT(talk.complaint(), Contains("does not know the model \"other\""));
  }
  CHECK(talk.server.requests().size() == 1);
}

TEST_CASE("a missing or malformed key is reported before anything is sent") {
  Talk talk{ModelApi::openai, {}};
  talk.environment.variables["MODEL_KEY"] = GENERATE("", "sk\r\nx-other: 1");
  CHECK_THAT(talk.complaint(), Contains("the model's key"));
  CHECK(talk.server.requests().empty());
}

TEST_CASE("a provider's usual key goes to no other address") {
  CHECK(agent::key_variable({.name = "gpt"}) == "OPENAI_API_KEY");
  CHECK(agent::key_variable({.url = "http://127.0.0.1:8080/v1", .name = "gpt"}).empty());
}

TEST_CASE("a refusal and a reply that was cut off are told apart from an answer") {
  const auto end = GENERATE(agent::Reply::End::cut_off, agent::Reply::End::refused);
  Talk talk{either_api(), {Act{.reply = {.text = "I", .end = end}}}};
  CHECK(must(talk.send()).end == end);
}

TEST_CASE("calls with no id, and arguments that are an object or broken, leave the history sound") {
  Talk talk{ModelApi::openai,
            {Act::raw(200, R"({"choices":[{"message":{"content":null,"tool_calls":[
                 {"function":{"name":"wait","arguments":{"text":"a"}}},
                 {"function":{"name":"wait","arguments":"{\"text"}}]}}]})"),
             Act::says("Done.")}};
  const auto uses = must(talk.send()).uses;
  CHECK(uses.at(0).arguments == R"({"text":"a"})");
  CHECK(uses.at(1).arguments == R"({"text)");
  must(talk.send({{{uses[0].id, "there"}, {uses[1].id, "error", true}}}));
}

TEST_CASE("a model that cannot see is told so, and goes on without images") {
  Talk talk{ModelApi::openai,
            {Act::raw(500, R"({"error":{"message":"image input is not supported"}})"), Act::says("Done.")}};
  must(talk.send({.text = "Goal", .image = picture()}));
  CHECK_THAT(talk.server.requests().back().dump(), Contains("image is left out") && !Contains("image_url"));
}

TEST_CASE("a conversation takes 100 images, or 20 that are large") {
  const auto [side, most] = GENERATE(std::pair{1920, 100}, std::pair{3840, 20}, std::pair{9000, 0});
  agent::Pictures pictures;
  int admitted = 0;
  for (int count = 0; count < 120; ++count) {
    agent::Turn turn{.image = Image{ImageFormat::jpeg, side, 1080, "pixels"}};
    admitted += pictures.admit(turn) ? 1 : 0;
  }
  CHECK(admitted == most);
}

}  // namespace offstage::test
