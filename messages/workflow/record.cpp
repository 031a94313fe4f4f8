#include "messages/workflow/record.hpp"

#include <cctype>

#include "messages/text/fold.hpp"
#include "messages/text/text.hpp"
#include "messages/wire/json.hpp"
#include "messages/workflow/workflow.hpp"

namespace offstage {
namespace {

constexpr std::size_t name_words = 4;
/// A shorter value would be found inside other words by chance.
constexpr std::size_t shortest_echo = 3;

/// Turns the texts of recorded steps into templates.
class Namer {
 public:
  const Json& values() const { return values_; }

  /// A placeholder for a new value.
  std::string add(std::string_view label, const std::string& text) {
    const std::string stem = value_name(label, "text");
    std::string name = stem;
    for (int count = 2; values_.contains(name); ++count) name = fmt::format("{}_{}", stem, count);
    values_[name] = text;
    return "{{" + name + "}}";
  }

  /// A window's own words. One that is a typed value follows that value, and braces must not pass for a
  /// template.
  std::string words(const std::string& text) {
    if (text.find("{{") != std::string::npos) return add("words", text);
    for (const auto& [name, value] : values_.items()) {
      if (value == text && text.size() >= shortest_echo) return "{{" + name + "}}";
    }
    return text;
  }

  /// An expectation, with each typed value that it repeats as whole words.
  std::string echo(const std::string& text) {
    if (text.find("{{") != std::string::npos) return words(text);
    for (const auto& [name, value] : values_.items()) {
      const auto& typed = value.get_ref<const std::string&>();
      const auto at = typed.size() < shortest_echo ? std::string::npos : text.find(typed);
      const auto in_word = [&](std::size_t index) {
        return index < text.size() && std::isalnum(static_cast<unsigned char>(text[index])) != 0;
      };
      if (at == std::string::npos || in_word(at - 1) || in_word(at + typed.size())) continue;
      return fmt::format("{}{{{{{}}}}}{}", echo(text.substr(0, at)), name,
                         echo(text.substr(at + typed.size())));
    }
    return text;
  }

 private:
  Json values_ = Json::object();
};

Json as_template(Json recorded, Namer& namer) {
  Json step{{"tool", recorded["tool"]}, {"args", recorded["args"]}};
  Json& arguments = step["args"];
  for (Json* target : {&arguments, arguments.contains("to") ? &arguments["to"] : &arguments}) {
    for (const char* field : {"name", "within", "windowID"}) {
      if (target->contains(field)) (*target)[field] = namer.words(target->at(field));
    }
    if (!arguments.contains("to")) break;
  }
  std::string expect = recorded.value("expect", "");
  if (recorded.contains("field")) {
    // Enter is part of the step, not of what a row gives.
    std::string text = arguments["text"];
    const bool presses_enter = arguments["action"] == "type" && text.ends_with('\n');
    if (presses_enter) text.pop_back();
    const std::string placeholder = text.empty() ? "" : namer.add(recorded.value("field", ""), text);
    arguments["text"] = placeholder + (presses_enter ? "\n" : "");
    expect = expect == text ? placeholder : namer.echo(expect);
  } else {
    expect = namer.echo(expect);
  }
  if (!expect.empty()) step["expect"] = expect;
  return step;
}

}  // namespace

Result<std::string> workflow_from(std::span<const FeedEntry> feed) {
  Namer namer;
  Json goal = "";
  std::string steps;
  for (const FeedEntry& entry : feed) {
    if (entry.step.empty()) continue;
    TRY(Json recorded, parse_json(entry.step));
    if (recorded.contains("goal")) {
      goal = recorded["goal"];
    } else {
      steps +=
          fmt::format("{}\n    {}", steps.empty() ? "" : ",", as_template(std::move(recorded), namer).dump());
    }
  }
  if (steps.empty())
    return fail(ErrorCode::bad_request, "the session delivered no action, so there is nothing to save");
  std::string values;
  for (const auto& [name, value] : namer.values().items()) {
    values += fmt::format("{}\n    {}: {}", values.empty() ? "" : ",", Json(name).dump(), value.dump());
  }
  // A step to a line is easier to read and to edit than JSON's usual indenting.
  return fmt::format(
      "{{\n  \"version\": {},\n  \"goal\": {},\n  \"values\": {{{}\n  }},\n  \"steps\": [{}\n  ]\n}}\n",
      workflow_format, goal.dump(), values, steps);
}

std::string value_name(std::string_view label, std::string_view otherwise) {
  std::string spaced = fold(label);
  for (char& character : spaced) {
    if (std::ispunct(static_cast<unsigned char>(character)) != 0 || character == '\n' || character == '\t')
      character = ' ';
  }
  std::string name;
  std::size_t words = 0;
  for (const std::string_view word : split(spaced, ' ')) {
    if (!word.empty() && words++ < name_words) name.append(name.empty() ? "" : "_").append(word);
  }
  return name.empty() ? std::string{otherwise} : name;
}

}  // namespace offstage
