#include "messages/settings/file.hpp"
#include "messages/wire/json.hpp"
#include "tests/support/catch.hpp"

namespace offstage::test {

TEST_CASE("an empty file gives safe defaults") {
  const Settings defaults = must(settings::parse(""));
  CHECK(!defaults.permissions.accessibility);
  CHECK(!defaults.permissions.screen_recording);
  CHECK(defaults.policy.preset == Preset::balanced);
  CHECK(defaults.limits.sessions == 6);
}

TEST_CASE("a file as an editor saves it reads like a clean one") {
  const Settings read = must(settings::parse(
      "\xEF\xBB\xBF# mine\r\n[policy]\r\npreset = 'read-only'\r\n[policy.apps]\r\nbank.example.com = "
      "\"cautious\"\r\n[agents.other]\r\n"));
  CHECK(read.policy.preset == Preset::read_only);
  CHECK(read.policy.apps.at("bank.example.com") == Preset::cautious);
  CHECK(!read.agents.at("other").computer_use);
  CHECK(read.agents.at("default").computer_use);
}

TEST_CASE("an unknown key or a bad value is an error that names the line") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"[policy]\n\npresets = \"trusted\"", "line 3: policy.presets is not a setting"},
      {"\n[polcy]", "line 2: polcy is not a setting"},
      {"[policy]\npreset = \"wild\"", "line 2: policy.preset must be one of"},
      {"[permissions]\naccessibility = \"yes\"", "line 2: permissions.accessibility must be true or false"},
      {"[limits]\nsessions = 0", "line 2: limits.sessions must be a whole number"},
      {"[policy]\nblocked_apps = \"a\"", "line 2: policy.blocked_apps must be a list"},
      {"[agents.a]\ncieling = \"trusted\"", "line 2: agents.a.cieling is not"},
      {"policy = 3", "line 1:"},
      {"[policy]\npreset = trusted", "line 2:"},
  }));
  CHECK_THAT(settings::parse(text).error().message, StartsWith(message));
}

TEST_CASE("setting a value keeps the comments and the other lines") {
  CHECK(must(settings::with_setting("# é\n[policy]\npreset = \"cautious\"  # why\n", "policy.preset",
                                    "trusted")) == "# é\n[policy]\npreset = \"trusted\"  # why\n");
  CHECK(must(settings::with_setting("[policy]\r\npreset = 'wild'\r\n", "policy.allowed_apps", "a, b")) ==
        "[policy]\r\nallowed_apps = [\"a\", \"b\"]\r\npreset = 'wild'\r\n");
}

TEST_CASE("any setting can be set in a file of any layout") {
  const std::string text = GENERATE("", "# only a comment", "[policy]", "policy.preset = 'cautious'\n",
                                    "[policy.apps]\na = 'cautious'\n", "policy = { preset = 'cautious' }\n",
                                    "\xEF\xBB\xBFpolicy.allowed_sites = [\n  'é',\n]\n",
                                    "[agents.default]\nlocal = true\n[limits]\nsteps = 3\n");
  const auto [key, typed, value] = GENERATE(table<std::string, std::string, Json>({
      {"policy.preset", "read-only", "read-only"},
      {"policy.allowed_sites", "[\"*.example.com\"]", Json::array({"*.example.com"})},
      {"agents.new.computer_use", "true", true},
      {"limits.active_seconds", "20", 20},
      {"browser.executable", R"(/opt/a "b"\c)", R"(/opt/a "b"\c)"},
  }));
  CAPTURE(text, key);
  CHECK(must(settings::value_of(must(settings::parse(must(settings::with_setting(text, key, typed)))),
                                key)) == value);
}

TEST_CASE("a bad value or key is not set") {
  CHECK_THAT(settings::with_setting("", "limits.sessions", "many").error().message, Contains("whole number"));
  CHECK_THAT(
      settings::with_setting("", "limits.steps", "3\n[permissions]\naccessibility = true").error().message,
      Contains("whole number"));
  CHECK_THAT(settings::with_setting("", "policy.presett", "trusted").error().message, Contains("preset"));
}

}  // namespace offstage::test
