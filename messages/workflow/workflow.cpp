#include "messages/workflow/workflow.hpp"

#include <algorithm>

#include "messages/model/overloaded.hpp"
#include "messages/policy/address.hpp"
#include "messages/text/text.hpp"
#include "messages/tools/parse.hpp"
#include "messages/wire/json.hpp"

namespace offstage {
namespace {

constexpr int usual_seconds = 15;
constexpr int most_seconds = 3600;

Result<> only_keys(const Json& object, std::initializer_list<std::string_view> known) {
  if (!object.is_object()) return fail(ErrorCode::bad_request, "must be a JSON object");
  for (const auto& [key, value] : object.items()) {
    if (std::ranges::find(known, key) == known.end())
      return fail(ErrorCode::bad_request, "{} is not a field", quote(key));
  }
  return {};
}

Result<std::string> text_in(const Json& object, const std::string& field) {
  if (object.contains(field) && !object[field].is_string())
    return fail(ErrorCode::bad_request, "{}: must be a string", field);
  return object.value(field, "");
}

Result<> fill_in(Json& json, const Values& values) {
  if (json.is_string()) {
    TRY(Filled filled, fill_template(json.get<std::string>(), values));
    json = std::move(filled.text);
  } else if (json.is_structured()) {
    for (Json& member : json) ENSURE(fill_in(member, values));
  }
  return {};
}

void collect_names(const Json& json, std::set<std::string>& names) {
  if (json.is_string()) names.merge(names_in(json.get<std::string>()));
  if (!json.is_structured()) return;
  for (const Json& member : json) collect_names(member, names);
}

/// Parsing takes every `{{secret:NAME}}` for a secret, but only those of the template are.
void keep_own_secrets(tool::Perform& call, const Json& written, const Values& values) {
  if (!call.action.secrets.empty())
    call.action.secrets = fill_template(written.value("text", ""), values).value().secrets;
}

/// An empty cell leaves nothing to type or to choose.
bool has_nothing_to_enter(const Json& written, const Json& filled) {
  const bool enters = filled.is_object() && (filled.value("action", Json{}) == "type" ||
                                             filled.value("action", Json{}) == "select");
  const Json no_text = "";
  return enters && filled.value("text", Json{}) == no_text && written.at("text") != no_text;
}

Result<std::optional<tool::Call>> parse_call(const std::string& name, Json written, const Values& values) {
  Json filled = written;
  ENSURE(fill_in(filled, values));
  if (name == "perform" && has_nothing_to_enter(written, filled)) return std::nullopt;
  if (name == "perform_sequence" && filled.contains("steps") && filled["steps"].is_array()) {
    for (std::size_t index = filled["steps"].size(); index-- > 0;) {
      if (!has_nothing_to_enter(written["steps"][index], filled["steps"][index])) continue;
      filled["steps"].erase(index);
      written["steps"].erase(index);
      if (filled["steps"].empty()) return std::nullopt;
    }
  }
  TRY(tool::Call call, tool::parse(name, filled));
  if (auto* perform = std::get_if<tool::Perform>(&call)) keep_own_secrets(*perform, written, values);
  if (auto* sequence = std::get_if<tool::Sequence>(&call)) {
    for (std::size_t index = 0; index < sequence->steps.size(); ++index) {
      if (auto* perform = std::get_if<tool::Perform>(&sequence->steps[index]))
        keep_own_secrets(*perform, written["steps"][index], values);
    }
  }
  return call;
}

/// What must hold of a step whatever values are filled in.
Result<> check_fields(const Json& step) {
  ENSURE(only_keys(step, {"tool", "args", "expect", "seconds"}));
  if (!step.contains("tool")) return fail(ErrorCode::bad_request, "tool: is missing");
  const Json seconds = step.value("seconds", Json(usual_seconds));
  if (!seconds.is_number_integer() || seconds < 1 || seconds > most_seconds) {
    return fail(ErrorCode::bad_request, "seconds: must be a whole number from 1 to {}", most_seconds);
  }
  ENSURE(text_in(step, "tool"));
  ENSURE(text_in(step, "expect"));
  return {};
}

Result<std::optional<WorkflowStep>> parse_step(const Json& step, const Values& values) {
  TRY(const Filled expected, fill_template(step.value("expect", ""), values));
  TRY(auto call, parse_call(step.value("tool", ""), step.value("args", Json{}), values));
  if (!call) return std::nullopt;
  return WorkflowStep{0, std::move(*call), std::string{trim(expected.text)},
                      std::chrono::seconds{step.value("seconds", usual_seconds)}};
}

Result<Values> defaults_in(const Json& file) {
  const Json defaults = file.value("values", Json::object());
  if (!defaults.is_object()) return fail(ErrorCode::bad_request, "values: must be an object");
  Values values;
  for (const auto& [name, value] : defaults.items()) {
    if (!value.is_string() && !value.is_boolean() && !value.is_number_integer()) {
      return fail(ErrorCode::bad_request, "values: {} must be a string", quote(name));
    }
    values.emplace(name, value.is_string() ? value.get<std::string>() : value.dump());
  }
  return values;
}

struct WrittenStep {
  int number = 0;
  /// As in `setup step 2`.
  std::string name;
  const Json* json = nullptr;
};

std::vector<WrittenStep> steps_in(const Json& file, std::initializer_list<std::string> lists) {
  std::vector<WrittenStep> steps;
  for (const std::string& list : lists) {
    if (!file.contains(list)) continue;
    for (int number = 0; const Json& step : file[list]) {
      ++number;
      steps.push_back({number, fmt::format("{}step {}", list == "setup" ? "setup " : "", number), &step});
    }
  }
  return steps;
}

std::string site_of(const std::string& url) {
  const auto origin = origin_of(url);
  return origin ? to_string(*origin) : url;
}

void add_places(const tool::Perform& call, std::set<std::string>& places) {
  if (call.action.verb == Verb::navigate && is_web_address(call.action.text))
    places.insert(site_of(call.action.text));
}

}  // namespace

Result<Workflow> Workflow::parse(std::string_view text, const Values& given) {
  TRY(Json file, parse_json(text));
  ENSURE(only_keys(file, {"version", "goal", "values", "setup", "steps"}));
  if (file.value("version", Json{}) != workflow_format) {
    return fail(ErrorCode::bad_request, "version: must be {}, which is the format that this Offstage reads",
                workflow_format);
  }
  if (!file.value("setup", Json::array()).is_array())
    return fail(ErrorCode::bad_request, "setup: must be a list");
  if (!file["steps"].is_array() || file["steps"].empty())
    return fail(ErrorCode::bad_request, "steps: must be a list of at least one");
  for (const WrittenStep& step : steps_in(file, {"setup", "steps"})) {
    if (const auto sound = check_fields(*step.json); !sound)
      return fail(ErrorCode::bad_request, "{}: {}", step.name, sound.error().message);
  }

  Workflow workflow;
  TRY(workflow.goal_, text_in(file, "goal"));
  TRY(workflow.values_, defaults_in(file));
  collect_names(file["steps"], workflow.row_values_);
  std::set<std::string> used = workflow.row_values_;
  collect_names(file.value("setup", Json{}), used);
  for (const auto& [name, value] : given) {
    // A misspelt name would otherwise leave the default to be entered in its place.
    if (!used.contains(name) && !workflow.values_.contains(name)) {
      return fail(ErrorCode::bad_request, "the workflow has no value {}", quote(name));
    }
    workflow.values_[name] = value;
    workflow.row_values_.erase(name);
  }
  workflow.file_ = std::make_shared<const Json>(std::move(file));
  return workflow;
}

Result<Steps> Workflow::setup() const { return instantiate("setup", values_); }

Result<Steps> Workflow::steps(const Values& row) const {
  Values values = row;
  values.insert(values_.begin(), values_.end());
  return instantiate("steps", values);
}

std::vector<std::string> Workflow::outline() const {
  std::vector<std::string> lines;
  for (const WrittenStep& written : steps_in(*file_, {"setup", "steps"})) {
    const Json& step = *written.json;
    std::string line = fmt::format("{}: {}", written.name, escape(step.value("tool", "")));
    const Json arguments = step.value("args", Json::object());
    for (const auto& [name, value] : arguments.items()) {
      line += fmt::format(
          " {}={}", escape(name),
          value.is_string() ? quote(value.get<std::string>(), std::string::npos) : escape(value.dump()));
    }
    lines.push_back(step.contains("expect") ? line + ", expecting " + quote(step.value("expect", "")) : line);
  }
  return lines;
}

std::string Workflow::content() const { return file_->dump(); }

Result<Steps> Workflow::instantiate(const std::string& list, const Values& values) const {
  Steps steps;
  for (const WrittenStep& written : steps_in(*file_, {list})) {
    auto step = parse_step(*written.json, values);
    if (!step) return fail(ErrorCode::bad_request, "{}: {}", written.name, step.error().message);
    if (*step) steps.emplace_back(std::move(**step)).number = written.number;
  }
  return steps;
}

std::set<std::string> places_of(const Steps& steps) {
  std::set<std::string> places;
  const Overloaded add{[&](const tool::OpenApp& call) {
                         places.insert(fmt::format("{} ({})", call.app, name_of(call.surface)));
                       },
                       [&](const tool::OpenUrls& call) {
                         for (const std::string& url : call.urls) places.insert(site_of(url));
                       },
                       [&](const tool::Perform& call) { add_places(call, places); },
                       [&](const tool::Sequence& call) {
                         for (const auto& step : call.steps) {
                           if (const auto* perform = std::get_if<tool::Perform>(&step))
                             add_places(*perform, places);
                         }
                       },
                       [](const auto& /*reads*/) {}};
  for (const WorkflowStep& step : steps) std::visit(add, step.call);
  return places;
}

}  // namespace offstage
