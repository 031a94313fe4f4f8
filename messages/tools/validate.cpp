#include "messages/tools/validate.hpp"

#include <map>

#include <fmt/format.h>
#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "messages/text/text.hpp"

namespace offstage::tool {
namespace {

using Adapter = valijson::adapters::NlohmannJsonAdapter;

/// A field's schema. Fields are checked one by one, so that an error can name the field in plain words.
struct Field {
  valijson::Schema schema;
  std::string wanted;
};

std::string in_words(const Json& schema) {
  if (schema.contains("enum")) {
    return fmt::format("one of {}", fmt::join(schema["enum"].get<std::vector<std::string>>(), ", "));
  }
  const std::string type = schema["type"];
  if (type == "boolean") return "true or false";
  if (type == "array") {
    return fmt::format("a list of {} to {} items, each {}", schema.value("minItems", 0),
                       schema["maxItems"].dump(), in_words(schema["items"]));
  }
  std::string words = (type == "integer" || type == "object" ? "an " : "a ") + type;
  if (schema.contains("minimum"))
    words += " from " + schema["minimum"].dump() + " to " + schema["maximum"].dump();
  if (schema.contains("minLength")) words += " that is not empty";
  return words;
}

struct Rules {
  std::map<std::string, Field> fields;
  std::vector<std::string> names;
  std::vector<std::string> required;
};

const Rules& rules_of(const Spec& spec) {
  static const auto all = [] {
    std::map<std::string_view, Rules> made;
    for (const Spec& each : table()) {
      const Json schema = each.schema();
      Rules& rules = made[each.name];
      rules.required = schema.value("required", rules.required);
      for (const auto& [name, property] : schema["properties"].items()) {
        valijson::SchemaParser{}.populateSchema(Adapter{nlohmann::json(property)}, rules.fields[name].schema);
        rules.fields[name].wanted = in_words(property);
        rules.names.push_back(name);
      }
    }
    return made;
  }();
  return all.at(spec.name);
}

}  // namespace

Result<> validate(const Spec& spec, const Json& arguments) {
  const Rules& rules = rules_of(spec);
  for (const auto& [name, value] : arguments.items()) {
    const auto field = rules.fields.find(name);
    if (field == rules.fields.end()) {
      return fail(ErrorCode::bad_request, "{} has no argument {}. It takes: {}", spec.name, quote(name),
                  rules.names.empty() ? "nothing" : fmt::format("{}", fmt::join(rules.names, ", ")));
    }
    if (!valijson::Validator{}.validate(field->second.schema, Adapter{nlohmann::json(value)}, nullptr)) {
      return fail(ErrorCode::bad_request, "{}: must be {}", name, field->second.wanted);
    }
  }
  for (const std::string& name : rules.required) {
    if (arguments.contains(name)) continue;
    return fail(ErrorCode::bad_request, "{}: is missing. Give {}", name, rules.fields.at(name).wanted);
  }
  return {};
}

}  // namespace offstage::tool
