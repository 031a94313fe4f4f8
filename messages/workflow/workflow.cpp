#include "messages/workflow/workflow.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "messages/text/text.hpp"
#include "messages/tools/parse.hpp"
#include "messages/wire/json.hpp"

namespace offstage {
namespace {

constexpr int format_version = 1;

Result<> only_keys(const Json& object, std::initializer_list<std::string_view> known) {
  if (!object.is_object()) return fail(ErrorCode::bad_request, "must be a JSON object");
  for (const auto& [key, value] : object.items()) {
    if (std::ranges::find(known, key) == known.end())
      return fail(ErrorCode::bad_request, "{} is not a field", quote(key));
  }
  return {};
}

Result<std::string> text_in(const Json& object, const std::string& field) {
  if (object.contains(field) && !object[field].is_string()) {
    return fail(ErrorCode::bad_request, "{}: must be a string", field);
  }
  return object.value(field, "");
}

/// Replaces each `{{name}}` in one pass, so that a value is never itself expanded.
Result<std::string> filled(std::string_view text, const Values& values) {
  std::string result;
  for (auto open = text.find("{{"); open != std::string_view::npos; open = text.find("{{")) {
    const auto close = text.find("}}", open);
    if (close == std::string_view::npos) break;
    const std::string name{trim(text.substr(open + 2, close - open - 2))};
    const auto value = values.find(name);
    if (value == values.end()) {
      return fail(ErrorCode::bad_request, "there is no value {}. Add it to \"values\" or give it with --set",
                  quote(name));
    }
    result.append(text.substr(0, open)).append(value->second);
    text.remove_prefix(close + 2);
  }
  return result.append(text);
}

Result<> fill_in(Json& json, const Values& values) {
  if (json.is_string()) {
    TRY(json, filled(json.get<std::string>(), values));
  } else if (json.is_structured()) {
    for (Json& member : json) ENSURE(fill_in(member, values));
  }
  return {};
}

Result<WorkflowStep> parse_step(Json step, const Values& values) {
  ENSURE(only_keys(step, {"tool", "args", "expect"}));
  if (!step.contains("tool")) return fail(ErrorCode::bad_request, "tool: is missing");
  TRY(const std::string tool, text_in(step, "tool"));
  ENSURE(fill_in(step, values));
  WorkflowStep parsed;
  TRY(parsed.call, tool::parse(tool, step["args"]));
  TRY(parsed.expect, text_in(step, "expect"));
  return parsed;
}

Result<std::vector<WorkflowStep>> parse_steps(const Json& file, const std::string& field,
                                              const Values& values) {
  const Json list = file.value(field, Json::array());
  if (!list.is_array()) return fail(ErrorCode::bad_request, "{}: must be a list", field);
  std::vector<WorkflowStep> steps;
  for (const Json& step : list) {
    auto parsed = parse_step(step, values);
    if (!parsed) {
      return fail(ErrorCode::bad_request, "{}step {}: {}", field == "setup" ? "setup " : "", steps.size() + 1,
                  parsed.error().message);
    }
    steps.push_back(std::move(*parsed));
  }
  return steps;
}

Result<Values> all_values(const Json& file, const Values& given) {
  const Json defaults = file.value("values", Json::object());
  if (!defaults.is_object()) return fail(ErrorCode::bad_request, "values: must be an object");
  const std::string whole_file = file.dump();
  for (const auto& [name, value] : given) {
    // A misspelt name would otherwise leave the default to be entered in its place.
    if (!defaults.contains(name) && whole_file.find("{{" + name + "}}") == std::string::npos) {
      return fail(ErrorCode::bad_request, "the workflow has no value {}", quote(name));
    }
  }
  Values values = given;
  for (const auto& [name, value] : defaults.items()) {
    if (!value.is_string() && !value.is_boolean() && !value.is_number_integer()) {
      return fail(ErrorCode::bad_request, "values: {} must be a string", quote(name));
    }
    values.emplace(name, value.is_string() ? value.get<std::string>() : value.dump());
  }
  return values;
}

}  // namespace

Result<Workflow> parse_workflow(std::string_view text, const Values& values) {
  TRY(const Json file, parse_json(text));
  ENSURE(only_keys(file, {"version", "goal", "values", "setup", "steps"}));
  if (file.value("version", Json{}) != format_version) {
    return fail(ErrorCode::bad_request, "version: must be {}, which is the format that this Offstage reads",
                format_version);
  }
  TRY(const Values all, all_values(file, values));
  Workflow workflow;
  TRY(workflow.goal, text_in(file, "goal"));
  TRY(workflow.setup, parse_steps(file, "setup", all));
  TRY(workflow.steps, parse_steps(file, "steps", all));
  if (workflow.steps.empty()) return fail(ErrorCode::bad_request, "steps: there must be at least one");
  return workflow;
}

}  // namespace offstage
