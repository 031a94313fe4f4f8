#include "messages/workflow/template.hpp"

#include <optional>

#include "messages/policy/secret_text.hpp"
#include "messages/text/text.hpp"

namespace offstage {
namespace {

struct Placeholder {
  std::string_view before;
  /// With its braces.
  std::string_view whole;
  std::string name;

  bool is_secret() const { return name.starts_with("secret:"); }
};

/// Removes the first placeholder, and what stands before it, from `text`.
std::optional<Placeholder> take_placeholder(std::string_view& text) {
  const auto close = text.find("}}", text.find("{{"));
  if (close == std::string_view::npos) return std::nullopt;
  const auto open = text.rfind("{{", close);
  Placeholder found{text.substr(0, open), text.substr(open, close + 2 - open),
                    std::string{trim(text.substr(open + 2, close - open - 2))}};
  text.remove_prefix(close + 2);
  return found;
}

}  // namespace

Result<Filled> fill_template(std::string_view text, const Values& values) {
  Filled filled;
  while (const auto placeholder = take_placeholder(text)) {
    filled.text += placeholder->before;
    if (placeholder->is_secret()) {
      for (SecretUse secret : find_secrets(placeholder->whole)) {
        secret.offset += filled.text.size();
        filled.secrets.push_back(std::move(secret));
      }
      filled.text += placeholder->whole;
    } else if (const auto value = values.find(placeholder->name); value != values.end()) {
      filled.text += value->second;
    } else {
      return fail(ErrorCode::bad_request, "there is no value {}. Add it to \"values\" or give it with --set",
                  quote(placeholder->name));
    }
  }
  filled.text += text;
  return filled;
}

std::set<std::string> names_in(std::string_view text) {
  std::set<std::string> names;
  while (const auto placeholder = take_placeholder(text)) {
    if (!placeholder->is_secret()) names.insert(placeholder->name);
  }
  return names;
}

}  // namespace offstage
