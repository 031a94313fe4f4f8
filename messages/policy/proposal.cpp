#include "messages/policy/proposal.hpp"

#include <fmt/format.h>

#include "messages/text/text.hpp"
#include "messages/tree/describe.hpp"

namespace offstage {
namespace {

constexpr std::size_t text_in_description = 80;

bool into_password(const Proposal& proposal) {
  const Action& action = proposal.intent.action;
  const bool one_character = !action.keys.ctrl && !action.keys.alt && count_characters(action.keys.key) == 1;
  return proposal.subject.element && proposal.subject.element->is(State::password) &&
         (action.verb == Verb::fill || action.verb == Verb::type || one_character);
}

std::string place(const Aim& aim, const std::optional<Element>& element) {
  std::string text = element ? label(*element) : "";
  if (aim.point) text += fmt::format("{}at {},{}", element ? " " : "", aim.point->x, aim.point->y);
  return text;
}

/// The action's own argument, whole and raw.
std::string argument(const Proposal& proposal) {
  const Action& action = proposal.intent.action;
  if (into_password(proposal)) return "•••";
  switch (action.verb) {
    case Verb::upload:
    case Verb::open_app: return fmt::format("{}", fmt::join(action.files, "\n"));
    case Verb::scroll:
      return fmt::format("{} {} {}", name_of(action.direction), action.pages,
                         action.pages == 1 ? "page" : "pages");
    default: return action.text.empty() ? to_string(action.keys) : action.text;
  }
}

/// `scheme://host:port`
std::string_view origin_of(std::string_view url) {
  const auto host = url.find("://");
  return host == std::string_view::npos ? url : url.substr(0, url.find_first_of("/?#", host + 3));
}

bool same_element(const std::optional<Element>& one, const std::optional<Element>& other) {
  if (!one || !other) return !one && !other;
  return one->key == other->key && one->role == other->role && one->name == other->name &&
         one->url == other->url && one->is(State::password) == other->is(State::password) &&
         one->is(State::submits) == other->is(State::submits);
}

}  // namespace

std::string describe(const Proposal& proposal) {
  const Action& action = proposal.intent.action;
  std::string target = place(proposal.intent.at, proposal.subject.element);
  if (proposal.ref) target += " " + to_string(*proposal.ref);
  const std::string text = quote(argument(proposal), text_in_description);
  const std::string in_target = target.empty() ? "" : " in " + target;
  switch (action.verb) {
    case Verb::fill: return fmt::format("fill {} with {}", target, text);
    case Verb::type:
    case Verb::select:
    case Verb::upload: return fmt::format("{} {}{}", name_of(action.verb), text, in_target);
    case Verb::shortcut: return fmt::format("press {}{}", escape(argument(proposal)), in_target);
    case Verb::scroll: return fmt::format("scroll {}{}", argument(proposal), in_target);
    case Verb::drag:
      return fmt::format("drag {} to {}", target, place(proposal.intent.to, proposal.subject.drop));
    case Verb::navigate:
    case Verb::resize: return fmt::format("{} to {}", name_of(action.verb), text);
    case Verb::close: return "close " + quote(proposal.subject.window.title);
    case Verb::open_url: return "open " + text;
    case Verb::open_app:
      return fmt::format("open {}{}", quote(action.app.name), action.files.empty() ? "" : " with " + text);
    default:
      return fmt::format("{}{}{} {}", to_string(action.keys), action.keys.has_modifier() ? "+" : "",
                         name_of(action.verb), target);
  }
}

ApprovalRequest request_for(const Proposal& proposal) {
  const auto& [intent, subject, ref] = proposal;
  std::string element = place(intent.at, subject.element);
  if (intent.action.verb == Verb::drag) element += " to " + place(intent.to, subject.drop);
  if (subject.activates)
    element += (element.empty() ? "activates " : ", which activates ") + label(*subject.activates);
  return {.action = std::string{name_of(intent.action.verb)},
          .app = subject.window.app.name,
          .title = subject.window.title,
          .url = subject.url.empty() ? subject.window.url : subject.url,
          .element = element,
          .text = argument(proposal)};
}

std::optional<std::string_view> broken_binding(const Subject& approved, const Subject& now) {
  if (approved.window.id != now.window.id || approved.window.surface != now.window.surface)
    return "the window";
  if (approved.window.bounds != now.window.bounds) return "the window's place or size";
  if (origin_of(approved.window.url) != origin_of(now.window.url) ||
      origin_of(approved.url) != origin_of(now.url)) {
    return "the site";
  }
  if (!same_element(approved.element, now.element) || !same_element(approved.drop, now.drop))
    return "the element";
  if (!same_element(approved.activates, now.activates)) return "what the action would activate";
  if (approved.form != now.form) return "what the form holds";
  return std::nullopt;
}

}  // namespace offstage
