#include "platform/browser/redactor.hpp"

#include <algorithm>

#include <re2/re2.h>

#include "messages/policy/secret_text.hpp"
#include "messages/text/text.hpp"
#include "messages/wire/json.hpp"

namespace offstage::browser {
namespace {

/// Striking out shorter ones would garble every page, and so give them away.
constexpr std::size_t shortest_password = 4;
constexpr std::size_t most_spellings = 1000;
constexpr std::string_view mark = "•";

std::string replaced(std::string text, std::string_view old, std::string_view with) {
  for (auto at = text.find(old); at != std::string::npos; at = text.find(old, at + with.size())) {
    text.replace(at, old.size(), with);
  }
  return text;
}

}  // namespace

void Redactor::add_password(const std::string& password) {
  if (count_characters(password) < shortest_password) return;
  for (const std::string& spelling : spellings_of(password)) {
    if (std::ranges::find(spellings_, spelling) != spellings_.end()) continue;
    // The longest first, as one password may be the start of another.
    const auto shorter =
        std::ranges::find_if(spellings_, [&](const auto& known) { return known.size() < spelling.size(); });
    spellings_.insert(shorter, spelling);
  }
  if (spellings_.size() > most_spellings) spellings_.resize(most_spellings);
}

std::string Redactor::without_passwords(std::string text) const {
  for (const std::string& spelling : spellings_) text = replaced(std::move(text), spelling, mark);
  return text;
}

std::string Redactor::without_secrets(std::string text) const {
  static const RE2 credentials{R"((://[^/\s:@]*:)[^/\s@]+@)"};
  static const RE2 labelled{
      R"re((?i)((?:passw(?:or)?d|pwd|\bpass|secret|token|api[_-]?key|session_?id|cookie|authorization)"?(?:=|"?: ?"?))(?:(?:Bearer|Basic) )?[^&#\s",;]+)re"};
  text = without_passwords(std::move(text));
  RE2::GlobalReplace(&text, credentials, R"(\1•@)");
  RE2::GlobalReplace(&text, labelled, R"(\1•)");
  return text;
}

bool Redactor::is_secret_header(const std::string& name) {
  static const RE2 secret{"(?i)cookie|auth|token|secret|passw|key|session|csrf|xsrf|signature"};
  return RE2::PartialMatch(name, secret);
}

}  // namespace offstage::browser
