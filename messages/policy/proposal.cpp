#include "messages/policy/proposal.hpp"

#include <fmt/format.h>

#include "messages/policy/address.hpp"
#include "messages/text/text.hpp"
#include "messages/tree/describe.hpp"
#include "messages/tree/roles.hpp"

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
  // A secret's name gives nothing away.
  const bool one_secret = action.secrets.size() == 1 && action.secrets.front().length == action.text.size();
  if (into_password(proposal) && !one_secret) return "•••";
  switch (action.verb) {
    case Verb::upload:
    case Verb::open_app: return fmt::format("{}", fmt::join(action.files, "\n"));
    case Verb::scroll:
      return fmt::format("{} {} {}", name_of(action.direction), action.pages,
                         action.pages == 1 ? "page" : "pages");
    default: return action.text.empty() ? to_string(action.keys) : action.text;
  }
}

/// What is typed after a Tab goes into a field that is not known, and may be a password.
std::string recordable(const Proposal& proposal) {
  std::string text = argument(proposal);
  const auto& field = proposal.subject.element;
  const auto tab = text.find('\t');
  const bool stays = field && (field->is(State::multiline) || is_cell(field->role));
  if (proposal.intent.action.verb != Verb::type || stays || tab >= text.size() - 1) return text;
  return text.substr(0, tab + 1) + "•••";
}

bool same_site(std::string_view one, std::string_view other) {
  return one == other || (origin_of(one) && origin_of(one) == origin_of(other));
}

bool same_element(const std::optional<Element>& one, const std::optional<Element>& other) {
  if (!one || !other) return !one && !other;
  return one->key == other->key && one->role == other->role && one->name == other->name &&
         one->url == other->url && one->is(State::password) == other->is(State::password) &&
         one->is(State::submits) == other->is(State::submits);
}

std::string describe_with(const Proposal& proposal, const std::string& text) {
  const Action& action = proposal.intent.action;
  std::string target = place(proposal.intent.at, proposal.subject.element);
  if (proposal.ref) target += " " + to_string(*proposal.ref);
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
    case Verb::run_script: return "run a script to " + quote(action.purpose);
    case Verb::open_app:
      return fmt::format("open {}{}", quote(action.app.name), action.files.empty() ? "" : " with " + text);
    default:
      return fmt::format("{}{}{} {}", to_string(action.keys), action.keys.has_modifier() ? "+" : "",
                         name_of(action.verb), target);
  }
}

}  // namespace

std::string describe(const Proposal& proposal) {
  return describe_with(proposal, quote(recordable(proposal), text_in_description));
}

std::string describe_whole(const Proposal& proposal) {
  return describe_with(proposal, quote(argument(proposal), std::string::npos));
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
          .text = argument(proposal),
          .intent = intent.action.purpose};
}

std::optional<std::string_view> broken_binding(const Subject& approved, const Subject& now) {
  if (approved.window.id != now.window.id || approved.window.surface != now.window.surface)
    return "the window";
  if (approved.window.bounds != now.window.bounds) return "the window's place or size";
  if (!same_site(approved.window.url, now.window.url) || !same_site(approved.url, now.url)) return "the site";
  if (!same_element(approved.element, now.element) || !same_element(approved.drop, now.drop))
    return "the element";
  if (!same_element(approved.activates, now.activates)) return "what the action would activate";
  if (approved.form != now.form) return "what the form holds";
  return std::nullopt;
}

}  // namespace offstage
