#include "messages/policy/veil.hpp"

#include <algorithm>
#include <cctype>
#include <ranges>

#include "messages/policy/address.hpp"
#include "messages/policy/detect.hpp"
#include "messages/policy/lists.hpp"
#include "messages/policy/secret_text.hpp"
#include "messages/text/text.hpp"

namespace offstage {
namespace {

/// A shorter value would be found all over a window, and where it was hidden would give it away. It is still
/// hidden in the field that it went into.
constexpr std::size_t shortest_secret = 4;
constexpr std::size_t shortest_password = 6;

}  // namespace

void Veil::renew(Variables secrets, bool filter) {
  filter_ = filter;
  if (secrets == secrets_) return;
  secrets_ = std::move(secrets);
  for (const auto& [name, value] : secrets_) {
    if (value.size() >= shortest_secret) hide(value);
  }
}

void Veil::hide(const std::string& value) {
  for (std::string& form : spellings_of(value)) {
    if (std::ranges::find(hidden_, form) == hidden_.end()) hidden_.push_back(std::move(form));
  }
  std::ranges::sort(hidden_, std::greater{}, &std::string::size);
}

bool Veil::note(const Proposal& proposal) {
  const Action& action = proposal.intent.action;
  const auto& field = proposal.subject.element;
  if (!field || (action.verb != Verb::fill && action.verb != Verb::type)) return false;
  const std::pair place{proposal.subject.window.id, field->key};
  if (action.secrets.empty() && !field->is(State::password)) {
    // The field is shown again once it is seen to be empty, and not on the word of a fill that may fail.
    return field->value.empty() && holders_.erase(place) > 0;
  }
  const std::string password = action.text.substr(0, action.text.find_first_of("\t\r\n"));
  if (action.secrets.empty() && password.size() >= shortest_password) hide(password);
  holders_.insert(place);
  return true;
}

std::string Veil::over(std::string text) const {
  for (const std::string& value : hidden_) {
    for (auto at = text.find(value); at != std::string::npos;
         at = text.find(value, at + redaction_mark.size()))
      text.replace(at, value.size(), redaction_mark);
  }
  return filter_ ? redact(std::move(text)) : text;
}

void Veil::cover(Window& window) const {
  window.title = over(std::move(window.title));
  window.url = over(std::move(window.url));
}

void Veil::cover(WindowId window, Element& element) const {
  if (element.is(State::password) && !element.value.empty()) {
    element.value = "•";
  } else if (has_entered() && !element.value.empty() && holders_.contains({window, element.key})) {
    element.value = redaction_mark;
  }
  if (!filter_ && hidden_.empty()) return;
  for (std::string* text : {&element.name, &element.value, &element.url}) *text = over(std::move(*text));
}

Proposal Veil::covered(Proposal proposal) const {
  Subject& subject = proposal.subject;
  cover(subject.window);
  for (auto* element : {&subject.element, &subject.activates, &subject.drop}) {
    if (*element) cover(subject.window.id, **element);
  }
  return proposal;
}

Result<Action> Veil::revealed(Action action) const {
  for (const SecretUse& use : action.secrets | std::views::reverse) {
    const auto secret = secrets_.find(use.name);
    if (secret == secrets_.end()) {
      return fail(ErrorCode::unavailable,
                  "the secret {} has no value: its variable or file is empty or missing. Ask the person.",
                  quote(use.name));
    }
    if (action.verb == Verb::type && secret->second.find_first_of("\t\r\n") != std::string::npos)
      return fail(ErrorCode::bad_request, "the secret {} holds a tab or a line break. Enter it with fill.",
                  quote(use.name));
    action.text.replace(use.offset, use.length, secret->second);
  }
  action.secrets.clear();
  return action;
}

bool is_bound(const SecretSettings& secret, const Window& window, std::string_view url) {
  // In a page only the host counts, or a secret that is bound to a browser could be typed into any site.
  const auto origin = origin_of(url);
  const bool in_page = window.surface == SurfaceKind::browser || origin;
  // An application's name is no proof of it, so a pattern is held against its program and its entry alone.
  const App app{.entry = window.app.entry, .program = window.app.program};
  return std::ranges::any_of(secret.bound_to, [&](const std::string& place) {
    return in_page ? origin && host_matches(place, *origin) : app_matches(place, app);
  });
}

Result<> check_secrets(const Settings& settings, const Proposal& proposal) {
  const Action& action = proposal.intent.action;
  const Subject& subject = proposal.subject;
  for (const SecretUse& use : action.secrets) {
    const auto secret = settings.secrets.find(use.name);
    if (secret == settings.secrets.end())
      return fail(ErrorCode::bad_request,
                  "there is no secret {}. A password field's line names those for it.", quote(use.name));
    if (!is_bound(secret->second, subject.window, subject.url.empty() ? subject.window.url : subject.url))
      return fail(ErrorCode::blocked, "the secret {} is not for this site or application. Ask the person.",
                  quote(use.name));
    if (!subject.element || (action.verb == Verb::type && action.text.find_first_of("\t\r\n") < use.offset)) {
      return fail(
          ErrorCode::bad_request,
          "it is not known which field the secret {} would go into. Fill that field by its ref or name.",
          quote(use.name));
    }
  }
  return {};
}

}  // namespace offstage
