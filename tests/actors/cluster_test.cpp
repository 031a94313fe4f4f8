#include <caf/binary_deserializer.hpp>
#include <caf/binary_serializer.hpp>
#include <spdlog/logger.h>

#include "actors/gateway.hpp"
#include "actors/member.hpp"
#include "actors/supervisor.hpp"
#include "messages/tools/parse.hpp"
#include "messages/wire/encode.hpp"
#include "tests/actors/engine.hpp"

namespace offstage::test {
namespace {

std::vector<char> written(wire::Parcel parcel) {
  std::vector<char> bytes;
  caf::binary_serializer sink{nullptr, bytes};
  REQUIRE(!wire::inspect(sink, parcel));
  return bytes;
}

std::optional<wire::Parcel> read(const std::vector<char>& bytes) {
  wire::Parcel parcel;
  caf::binary_deserializer source{nullptr, bytes};
  return wire::inspect(source, parcel) ? std::nullopt : std::optional{parcel};
}

wire::Parcel sample_call() {
  const Json steps{{{"action", "drag"}, {"ref", "e7"}, {"to", {{"x", 3}, {"y", 4}}}},
                   {{"action", "scroll"}, {"direction", "up"}, {"pages", 0.5}},
                   {{"action", "wait"}, {"text", "Grüße"}, {"seconds", 3}}};
  return {{"r1"},
          9,
          wire::Call{must(tool::parse("perform_sequence", {{"steps", steps}})),
                     {{.apps = {{"soffice", Preset::cautious}}}}}};
}

/// A coordinating node, and a member named b in the same system, over the same fake surfaces.
struct Pair {
  explicit Pair(const std::string& version = "1") {
    gateway = spawn_gateway(engine.system, std::make_shared<const Ports>(ports), engine.supervisor,
                            {"1", [](const PublishedActor& /*gateway*/) { return Result<>{}; }});
    host_settings.policy.preset = Preset::autonomous;
    host_settings.cluster.apps = {"editor"};
    ports.settings = [this] { return std::make_shared<const Settings>(host_settings); };
    host = spawn_supervisor(engine.system, ports);
    member = spawn_member(engine.system, std::make_shared<const Ports>(ports), host,
                          {version,
                           "b",
                           [this] { return PublishedActor{gateway}; },
                           {},
                           [](const SessionId& id) { return "/sessions/" + id.text; }});
    engine.scheduler.run();
  }

  ~Pair() {
    caf::anon_send_exit(host, caf::exit_reason::user_shutdown);
    engine.scheduler.run();
    ports = {};
  }

  Pending<Result<ToolResult>> call(std::string_view tool, const Json& arguments) {
    msg::CallIn message = engine.make_call(tool, arguments);
    message.spec.node = "b";
    return engine.send(message);
  }

  std::optional<ErrorCode> code_of(std::string_view tool, const Json& arguments) {
    return must(call(tool, arguments).get()).code;
  }

  Ports ports;
  Settings host_settings;
  Engine engine{[this](const Ports& made) { ports = made; }};
  GatewayActor gateway;
  SupervisorActor host;
  MemberActor member;
};

}  // namespace

TEST_CASE("a parcel arrives as it was sent") {
  const wire::Parcel call = read(written(sample_call())).value();
  const auto& sent = std::get<wire::Call>(call.content);
  const auto& steps = std::get<tool::Sequence>(sent.call).steps;
  CHECK(std::get<tool::Perform>(steps.at(0)).at.ref == Ref{7});
  CHECK(std::get<tool::Perform>(steps.at(0)).to.point == Point{3, 4});
  CHECK(std::get<tool::Perform>(steps.at(1)).action.pages == 0.5);
  CHECK(std::get<tool::Wait>(steps.at(2)).limit == std::chrono::seconds{3});
  CHECK(sent.terms.policy.apps.at("soffice") == Preset::cautious);

  const ToolResult result{
      .text = "seen",
      .route = Route::accessibility,
      .nodes = {{{{3}, {.role = Role::checkbox, .name = "On", .states = {State::checked}}}}},
      .image = Image{ImageFormat::png, 1, 1, std::string{"\0\xff", 2}}};
  const wire::Parcel reply = read(written({.content = Result<ToolResult>{result}})).value();
  const ToolResult& arrived = must(std::get<Result<ToolResult>>(reply.content));
  CHECK(encode(arrived) == encode(result));
  CHECK(arrived.image->bytes == result.image->bytes);
}

TEST_CASE("a parcel that is cut short or out of range is refused") {
  const std::vector<char> whole = written(sample_call());
  for (auto end = whole.begin(); end != whole.end(); ++end) REQUIRE(!read({whole.begin(), end}));

  std::vector<char> odd = written({.content = Result<Consent>{Consent::person}});
  odd.back() = 99;
  CHECK(!read(odd));
}

TEST_CASE("a member with another version is told so, and gets no work") {
  Pair pair{"2"};
  const auto seen = pair.engine.post(pair.host, msg::GetNodes{});
  CHECK(pair.call("list_apps", {}).get().error().code == ErrorCode::unavailable);
  const NodeInfo coordinator = must(seen.get()).at(1);
  CHECK(!coordinator.up);
  CHECK_THAT(coordinator.problem, Contains("this node has Offstage 2, and the coordinating node has 1"));
}

TEST_CASE("whichever node's policy is stricter decides") {
  Pair pair;
  Settings& strict = GENERATE(true, false) ? pair.host_settings : pair.engine.settings;
  REQUIRE(!pair.code_of("open_app", {{"app", "editor"}}));
  const Settings loose = strict;
  const auto refusal_with = [&](const std::function<void()>& tighten) {
    tighten();
    const auto code = pair.code_of("perform", fill("Name", "Ada"));
    strict = loose;
    return code;
  };
  CHECK(refusal_with([&] { strict.policy.preset = Preset::balanced; }) == ErrorCode::needs_approval);
  CHECK(refusal_with([&] { strict.policy.apps["editor"] = Preset::read_only; }) == ErrorCode::blocked);
  CHECK(refusal_with([&] { strict.policy.allowed_apps = {"other"}; }) == ErrorCode::blocked);
  CHECK(refusal_with([&] { strict.agents["default"].ceiling = Preset::cautious; }) ==
        ErrorCode::needs_approval);
  CHECK(refusal_with([&] { strict.agents["default"].computer_use = false; }) == ErrorCode::permission);
  CHECK(pair.engine.world.sent.size() == 1);
  CHECK(!pair.code_of("perform", fill("Name", "Ada")));
  CHECK(pair.engine.world.element("name").value == "Ada");
}

TEST_CASE("a host's own lasting approvals do not answer for a remote session") {
  Pair pair;
  pair.engine.settings.policy.preset = Preset::balanced;
  pair.engine.post(pair.host, msg::AddStanding{{Grant::Kind::edit, "editor"}});
  REQUIRE(!pair.code_of("open_app", {{"app", "editor"}}));
  CHECK(pair.code_of("perform", fill("Name", "Ada")) == ErrorCode::needs_approval);
  pair.engine.send(msg::AddStanding{{Grant::Kind::edit, "editor"}});
  CHECK(!pair.code_of("perform", fill("Name", "Ada")));
}

TEST_CASE("a remote session sees none of its host's windows") {
  Pair pair;
  pair.host_settings.permissions = {true, true};
  const WindowId window = pair.engine.world.add_window(SurfaceKind::desktop);
  CHECK(must(pair.call("list_windows", {}).get()).windows->empty());
  CHECK(pair.code_of("read_screen_ax", {{"windowID", to_string(window)}}) == ErrorCode::no_window);
}

TEST_CASE("a call that waits for approval ends when either side stops the session or the link breaks") {
  Pair pair;
  pair.host_settings.policy.preset = Preset::balanced;
  pair.engine.watch_approvals();
  REQUIRE(!pair.code_of("open_app", {{"app", "editor"}}));
  const auto waiting = pair.call("perform", fill("Name", "Ada"));
  REQUIRE(pair.engine.approvals().size() == 1);

  SessionState expected = SessionState::stopped;
  SECTION("the coordinating node's person") { pair.engine.post(pair.engine.supervisor, msg::Stop{}); }
  SECTION("the host's person") { pair.engine.post(pair.host, msg::Stop{}); }
  SECTION("the host shuts down") {
    pair.engine.post(pair.host, msg::Shutdown{});
    expected = SessionState::needs_attention;
  }
  SECTION("the link") {
    caf::anon_send_exit(pair.member, caf::exit_reason::kill);
    expected = SessionState::needs_attention;
  }
  pair.engine.scheduler.run();
  CHECK(must(waiting.get()).code == ErrorCode::stopped);
  CHECK(pair.engine.session("cli").state == expected);
  CHECK(pair.engine.approvals().empty());
  CHECK(pair.engine.world.sent.size() == 1);
  CHECK(pair.engine.world.trees.empty());
}

}  // namespace offstage::test
