#include "messages/workflow/workflow.hpp"

#include "messages/tree/select.hpp"
#include "messages/wire/json.hpp"
#include "messages/workflow/recount.hpp"
#include "tests/unit/trees.hpp"

namespace offstage::test {
namespace {

using enum Role;

std::string with_steps(const std::string& steps) {
  return R"({"version": 1, "values": {"a": "one"}, "steps": [)" + steps + "]}";
}

Result<Steps> steps_of(const std::string& file, const Values& row = {}) {
  return Workflow::parse(file).and_then([&](const Workflow& workflow) { return workflow.steps(row); });
}

}  // namespace

TEST_CASE("a bad workflow is refused, naming the step and field") {
  const std::string good = R"({"tool": "list_windows"},)";
  const auto [file, message] = GENERATE_COPY(Catch::Generators::table<std::string, std::string>({
      {"{", "not valid JSON"},
      {R"({"steps": []})", "version:"},
      {R"({"version": 1, "step": []})", "\"step\" is not a field"},
      {with_steps(""), "steps:"},
      {with_steps(good + "3"), "step 2: must be a JSON object"},
      {with_steps(good + R"({"tool": "fly"})"), "step 2: there is no tool"},
      {with_steps(good + R"({"tool": "perform", "args": {"action": "fill", "name": "A"}})"), "step 2: text:"},
      {with_steps(good + R"({"tool": "wait", "expects": "x"})"), "step 2: \"expects\""},
      {with_steps(good + R"({"tool": "wait", "expect": "{{b}}"})"), "step 2: there is no value \"b\""},
  }));
  CHECK_THAT(steps_of(file).error().message, StartsWith(message));
}

TEST_CASE("a field of the wrong type is refused as the file is read, before any row is filled in") {
  const std::string field = GENERATE("tool", "expect", "seconds");
  Json step{{"tool", "wait"}};
  step[field] = Json::object();
  CHECK_THAT(Workflow::parse(with_steps(step.dump())).error().message,
             StartsWith("step 1: " + field + ": must be"));
}

TEST_CASE("a misspelt value is refused, not left to its default") {
  CHECK_THAT(Workflow::parse(with_steps(R"({"tool": "wait"})"), {{"aa", "two"}}).error().message,
             Contains("no value \"aa\""));
}

TEST_CASE("a value is never expanded again, as a template or as a secret") {
  const std::string file =
      with_steps(R"({"tool": "perform", "args": {"action": "type", "text": "{{a}} {{secret:own}}"}})");
  const Action action =
      std::get<tool::Perform>(must(steps_of(file, {{"a", "{{a}}{{secret:bank}}"}})).at(0).call).action;
  CHECK(action.text == "{{a}}{{secret:bank}} {{secret:own}}");
  REQUIRE(action.secrets.size() == 1);
  CHECK(action.text.substr(action.secrets[0].offset, action.secrets[0].length) == "{{secret:own}}");
}

TEST_CASE("an empty cell clears a field, and leaves nothing to type") {
  const Steps steps =
      must(steps_of(with_steps(R"({"tool": "perform", "args": {"action": "type", "text": "{{a}}"}},
      {"tool": "perform", "args": {"action": "fill", "name": "A", "text": "{{a}}"}})"),
                    {{"a", ""}}));
  REQUIRE(steps.size() == 1);
  CHECK(steps[0].number == 2);
}

TEST_CASE("a recorded target has its row's words, or a number where nothing else tells it apart") {
  const Tree window = tree_of({at(0, row), at(1, cell, "Ann"), at(1, button, "Edit"), at(0, button, "Save"),
                               at(0, textbox), at(0, textbox)});
  CHECK(target_for(window, window.elements[2]).within == "Ann");
  CHECK(target_for(window, window.elements[3]).within.empty());
  CHECK(target_for(window, window.elements[5]).nth == 2);
}

TEST_CASE("the recorded target of any control in any tree finds that control") {
  CHECK(rc::check([] {
    Tree window = any_tree();
    window.elements.resize(std::min<std::size_t>(window.elements.size(), 30));
    for (Element& element : window.elements) {
      element.role = *rc::gen::element(button, textbox, row, group, text);
      element.name = *rc::gen::element<std::string>("", "Save", "save", "Ann", "Annabel");
    }
    for (const Element& element : window.elements) {
      Refs refs;
      if (element.role == button)
        RC_ASSERT(select(window, target_for(window, element), refs).value().key.text == element.key.text);
    }
  }));
}

TEST_CASE("an expectation is new, and leaves out the numbers that the next run will not repeat") {
  const Tree before = tree_of({at(0, heading, "Contacts"), at(0, status, "")});
  Tree after = before;
  after.elements.push_back({{"row"}, 0, text, "Contacts"});
  CHECK(expectation(before, before).empty());
  after.elements[1].name = "Contacts 2";
  after.elements.back().name = "Saved as receipt R-1042 at 10:15";
  CHECK(expectation(before, after) == "Saved as receipt");
}

TEST_CASE("text that may only have come into view is no expectation") {
  Tree before = tree_of({at(0, button, "Save")});
  before.omitted.below = true;
  Tree after = before;
  after.elements.push_back({{"footer"}, 0, text, "All rights reserved"});
  CHECK(expectation(before, after).empty());
  after.elements.push_back({{"news"}, 0, alert, "Page stored"});
  CHECK(expectation(before, after) == "Page stored");
}

}  // namespace offstage::test
