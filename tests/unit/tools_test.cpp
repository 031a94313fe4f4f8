#include <rapidcheck.h>

#include "messages/tools/parse.hpp"
#include "messages/wire/json.hpp"
#include "tests/support/catch.hpp"

namespace offstage::test {

TEST_CASE("bad arguments are refused with the field's name") {
  const auto [name, arguments, field] = GENERATE(table<std::string, std::string, std::string>({
      {"perform", R"({})", "action: is missing"},
      {"perform", R"({"action":"tap"})", "action: must be one of click"},
      {"perform", R"({"action":"click"})", "the target"},
      {"perform", R"({"action":"click","ref":"Save"})", "ref:"},
      {"perform", R"({"action":"click","x":3})", "y:"},
      {"perform", R"({"action":"click","role":"knob"})", "role:"},
      {"perform", R"({"action":"click","name":"a","text":"b"})", "text:"},
      {"perform", R"({"action":"click","name":"a","keys":"ctrl+s"})", "keys:"},
      {"perform", R"({"action":"click","selector":"#a"})", "\"selector\""},
      {"perform", R"({"action":"fill","name":"a"})", "text: is missing"},
      {"perform", R"({"action":"shortcut","keys":"ctrl"})", "keys:"},
      {"perform", R"({"action":"drag","name":"a","to":{"ref":3}})", "to: ref:"},
      {"perform", R"({"action":"navigate","text":"file:///etc/passwd"})", "text:"},
      {"perform", R"({"action":"resize","text":"big"})", "text:"},
      {"perform", R"({"action":"close","windowID":"editor"})", "windowID:"},
      {"perform_sequence", R"({"steps":[{"action":"close"},{"action":"wait","seconds":-1}]})",
       "step 2: seconds:"},
      {"open_urls", R"({"urls":["javascript:void 0"]})", "urls:"},
      {"open_app", R"({"app":"a","files":"b"})", "files: must be a list"},
      {"read_screen_ax", R"({"page":0})", "page:"},
      {"scroll", R"({"direction":"in"})", "direction:"},
      {"wait", R"({"gone":true})", "text:"},
      {"list_windows", R"([])", "object"},
      {"click", R"({})", "The tools are:"},
  }));
  CAPTURE(arguments);
  const auto call = tool::parse(name, Json::parse(arguments));
  REQUIRE(!call);
  CHECK(call.error().code == ErrorCode::bad_request);
  CHECK_THAT(call.error().message, Contains(field));
}

TEST_CASE("arguments work as models write them") {
  const auto call = std::get<tool::Perform>(must(tool::parse(
      "perform",
      Json::parse(
          R"({"action":"fill","name":"Agree","role":"Checkbox","text":true,"ref":null,"windowID":""})"))));
  CHECK(call.action.text == "true");
  CHECK(call.at.role == Role::checkbox);
  CHECK(!call.at.ref);
  CHECK(!call.window);
}

TEST_CASE("no mix of a tool's own fields and any values makes the parser throw") {
  const Json values = Json::parse(
      R"([null, true, -1, 0.5, 7, 1e300, "", "e1", "click", "drag", "wait", "scroll", "down", "1/2",
      "ctrl+s", "http://a/", [], ["a"], [{}], [{"action": 1}], [{"action": "wait"}], {}, {"x": "a"}, {"name": "a"}])");
  CHECK(rc::check([&] {
    for (const tool::Spec& spec : tool::table()) {
      const Json schema = spec.schema();
      Json arguments = Json::object();
      for (const auto& [name, property] : schema["properties"].items()) {
        if (*rc::gen::resize(100, rc::gen::inRange(0, 4)) == 0) {
          arguments[name] = values[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, values.size()))];
        }
      }
      const auto call = tool::parse(spec.name, arguments);
      RC_ASSERT(call || call.error().code == ErrorCode::bad_request);
    }
  }));
}

TEST_CASE("JSON that is broken or nested without end is an error that repeats none of it") {
  CHECK_THAT(parse_json("{\"text\": \"hunter2").error().message, Contains("line 1") && !Contains("hunter2"));
  CHECK_THAT(parse_json(std::string(100000, '[')).error().message, Contains("nested"));
}

}  // namespace offstage::test
