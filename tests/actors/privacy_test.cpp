#include "messages/wire/encode.hpp"
#include "tests/actors/engine.hpp"

namespace offstage::test {
namespace {

constexpr auto card = "4111 1111 1111 1111";
constexpr auto password = "c0rrect h&rse";

bool is_black(const Image& image, Point point) {
  return image.bytes.at(4 * (static_cast<std::size_t>(point.y) * image.width + point.x)) == 0;
}

struct Cloud {
  Cloud() {
    engine.world.first_elements.push_back({{"card"}, 0, Role::text, card, "", {}, {0, 0, 40, 10}});
    engine.world.first_elements.push_back({{"words"}, 0, Role::text, "Dear Ada", "", {}, {0, 20, 40, 10}});
    engine.caller.local.reset();
    engine.open_editor();
  }

  std::string all_of(std::string_view tool, const Json& arguments = {}) {
    return encode(engine.call(tool, arguments)).dump();
  }

  Result<std::vector<TextLine>> recognised =
      std::vector<TextLine>{{card, {0, 40, 40, 10}}, {"Regards", {0, 60, 40, 10}}};
  Engine engine{[this](Ports& ports) { ports.policy.ocr = [this](const auto&...) { return recognised; }; }};
};

struct SigningIn {
  SigningIn() {
    engine.world.first_elements.push_back(
        {{"pw"}, 0, Role::textbox, "Password", "", {State::editable, State::password}});
    engine.settings.secrets["mail"] = {.env = "MAIL", .bound_to = {"mail.example"}};
    engine.caller.environment.variables["MAIL"] = password;
    view = engine.call("open_urls", {{"urls", {"https://mail.example/"}}}).text;
  }

  /// All that has been published or written down, and the window as a caller reads it now.
  std::string everything() {
    std::string text = encode(engine.call("read_screen_ax", {{"all", true}})).dump();
    for (const Event& event : engine.events) text += encode(event).dump();
    return text + encode(engine.journal).dump();
  }

  Engine engine;
  std::string view;
};

}  // namespace

TEST_CASE_METHOD(Cloud, "a cloud model reads and searches only the filtered text") {
  CHECK_THAT(all_of("read_screen_ax"), Contains("⟦redacted⟧") && !Contains("4111"));
  CHECK_THAT(all_of("read_screen_ax", {{"find", "4111"}}), Contains("Nothing matches"));
  CHECK(engine.call("perform", click(card)).code == ErrorCode::no_element);
  CHECK(engine.call("wait", {{"text", "4111"}, {"seconds", 0}}).code == ErrorCode::timeout);
  CHECK_THAT(all_of("perform", {{"action", "hover"}, {"name", "⟦redacted⟧"}}),
             Contains("hover") && !Contains("4111"));

  SECTION("its agent is local") { engine.settings.agents["default"].local = true; }
  SECTION("the filter is off") { engine.settings.privacy.filter = false; }
  CHECK_THAT(all_of("read_screen_ax"), Contains(card));
}

TEST_CASE("a cloud model cannot learn what is filtered by selecting words") {
  Engine engine;
  engine.world.first_elements.push_back({{"letter"},
                                         0,
                                         Role::textbox,
                                         "Letter",
                                         std::string{"Pay with "} + card + ", room 1111",
                                         {State::editable, State::multiline}});
  engine.caller.local.reset();
  engine.open_editor();
  const auto select = [&engine](const char* words) {
    return engine.call("perform", {{"action", "select"}, {"name", "Letter"}, {"text", words}});
  };
  CHECK(select("with 41").code == ErrorCode::no_element);
  CHECK(select("with 52").code == ErrorCode::no_element);
  CHECK(select("1111").code == ErrorCode::not_actionable);
  CHECK(select("Pay with").outcome != Outcome::error);
}

TEST_CASE_METHOD(Cloud, "the person is asked once in a session before a cloud model sees private pixels") {
  CHECK(engine.call("screenshot").code == ErrorCode::needs_approval);
  engine.watch_approvals();
  const bool approved = GENERATE(true, false);
  const auto first = engine.send(engine.make_call("screenshot", {}));
  must(engine.send(msg::Decide{engine.approvals().at(0).id.text, {approved}}).get());
  CHECK(must(first.get()).image.has_value() == approved);
  CHECK(engine.call("screenshot").image.has_value() == approved);
}

TEST_CASE_METHOD(Cloud, "a throwaway tab's pixels are not private") {
  engine.settings.privacy.cloud_vision = CloudVision::off;
  CHECK(engine.call("screenshot").code == ErrorCode::blocked);
  engine.world.trees.begin()->second.window.throwaway = true;
  CHECK(engine.call("screenshot").image);
}

TEST_CASE_METHOD(Cloud, "masking covers what the tree and OCR find, and without it there is no image") {
  const CloudVision vision = GENERATE(CloudVision::mask_all, CloudVision::mask_sensitive);
  engine.settings.privacy.cloud_vision = vision;
  const Image image = engine.call("screenshot").image.value();
  CHECK(is_black(image, {5, 5}));
  CHECK(is_black(image, {5, 45}));
  CHECK(is_black(image, {5, 25}) == (vision == CloudVision::mask_all));
  CHECK(is_black(image, {5, 65}) == (vision == CloudVision::mask_all));
  CHECK(!is_black(image, {150, 50}));
  recognised = fail(ErrorCode::unavailable, "no OCR");
  CHECK(!engine.call("screenshot").image);
}

TEST_CASE_METHOD(SigningIn, "a secret is typed where it is bound, and is seen nowhere") {
  CHECK_THAT(view, Contains("password takes {{secret:mail}}"));
  const std::string key = GENERATE("pw", "name");
  engine.world.on_send = [&](const Intent& intent) {
    engine.world.element("status").name = "Got " + intent.action.text;
  };
  const auto result = engine.call("perform", fill(engine.world.element(key).name, "{{secret:mail}}"));
  CHECK(engine.world.element(key).value == password);
  CHECK_THAT(result.text + everything(), Contains("Got ⟦redacted⟧") && !Contains("c0rrect"));
  engine.world.element(key).value.pop_back();
  CHECK_THAT(everything(), !Contains("c0rrect"));
}

TEST_CASE_METHOD(SigningIn, "a secret is not typed anywhere else") {
  CHECK(engine.call("perform", fill("Password", "{{secret:bank}}")).code == ErrorCode::bad_request);
  CHECK(engine.call("perform", {{"action", "type"}, {"name", "Name"}, {"text", "a\t{{secret:mail}}"}}).code ==
        ErrorCode::bad_request);
  CHECK_THAT(engine.call("open_urls", {{"urls", {"https://mail.example.org/"}}}).text, !Contains("secret"));
  CHECK(engine.call("perform", fill("Password", "{{secret:mail}}")).code == ErrorCode::blocked);
  engine.open_editor();
  CHECK(engine.call("perform", fill("Password", "{{secret:mail}}")).code == ErrorCode::blocked);
  CHECK(engine.world.sent.size() == 3);
}

TEST_CASE_METHOD(SigningIn, "a password that the agent typed stays hidden when the page shows it") {
  engine.call("perform", fill("Password", "hunter22"));
  engine.world.element("pw").states.set(State::password, false);
  engine.world.trees.begin()->second.window.url += "?p=hunter22";
  engine.call("perform", {{"action", "click"}, {"name", "Help"}});
  CHECK_THAT(everything(), !Contains("hunter22"));
}

TEST_CASE("screen_context is off until enabled, and grants nothing else") {
  Engine engine;
  const WindowId id = engine.world.add_window(SurfaceKind::desktop);
  Window& window = engine.world.trees.at(id).window;
  window.frontmost = true;
  engine.settings.permissions.accessibility = true;
  CHECK(engine.call("screen_context").code == ErrorCode::permission);
  engine.settings.agents["default"] = {.screen_context = true};
  CHECK_THAT(engine.call("screen_context").text, Contains("Document"));
  Json action = click("Save");
  action["windowID"] = to_string(id);
  CHECK(engine.call("perform", action).code == ErrorCode::permission);
  engine.settings.policy.blocked_apps = {"editor"};
  CHECK(engine.call("screen_context").code == ErrorCode::blocked);
  engine.settings.permissions.accessibility = false;
  CHECK(engine.call("screen_context").code == ErrorCode::permission);
}

TEST_CASE("the site lists cover the person's own browser") {
  Engine engine;
  engine.settings.permissions = {true, true};
  engine.settings.policy.blocked_sites = {"bank.example"};
  engine.world.first_elements.push_back(
      {.key = {"page"}, .role = Role::document, .url = "https://news.example/"});
  const WindowId id =
      engine.world.add_window(SurfaceKind::desktop, {}, {"Firefox", "firefox", "firefox", {"WebBrowser"}});
  const Json window{{"windowID", to_string(id)}};
  CHECK(engine.call("read_screen_ax", window).outcome == Outcome::ok);

  SECTION("at a blocked address") { engine.world.element("page").url = "https://bank.example/"; }
  SECTION("at an unknown address") {
    engine.world.element("page").url.clear();
    engine.world.trees.at(id).window.title = "Statement";
    CHECK_THAT(engine.call("list_windows").text, !Contains("Statement"));
  }
  CHECK(engine.call("read_screen_ax", window).code == ErrorCode::blocked);
  CHECK(engine.call("screenshot", window).code == ErrorCode::blocked);
}

}  // namespace offstage::test
