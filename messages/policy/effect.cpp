#include "messages/policy/effect.hpp"

#include "messages/tree/roles.hpp"

namespace offstage {
namespace {

Judgement judge_click(const Subject& subject) {
  const auto& element = subject.activates ? subject.activates : subject.element;
  if (!element) return {Effect::consequential, "nothing is known about that position"};
  if (is_toggle(element->role)) return {Effect::edit, "it switches a setting"};
  if (element->role == Role::link) return {Effect::navigation, "it follows a link"};
  if (element->role == Role::tab) return {Effect::navigation, "it shows a tab"};
  if (element->role == Role::menu || element->role == Role::combobox || element->is(State::haspopup)) {
    return {Effect::navigation, "it opens a menu"};
  }
  if (element->is(State::editable)) return {Effect::edit, "it moves the caret in a field"};
  return {Effect::consequential, "it activates a control"};
}

}  // namespace

Judgement judge(const Proposal& proposal) {
  const Action& action = proposal.intent.action;
  switch (action.verb) {
    case Verb::scroll:
    case Verb::hover:
    case Verb::resize: return {Effect::navigation, "it only changes what is in view"};
    case Verb::open_app: return {Effect::navigation, "it opens an application"};
    case Verb::open_url:
    case Verb::navigate: return {Effect::navigation, "it goes to an address"};
    case Verb::right_click: return {Effect::navigation, "it opens a menu"};
    case Verb::click: return judge_click(proposal.subject);
    case Verb::type:
      if (action.text.find_first_of("\r\n") != std::string::npos)
        return {Effect::consequential, "it presses Enter"};
      [[fallthrough]];
    case Verb::fill:
    case Verb::select: return {Effect::edit, "it changes a field"};
    default: return {Effect::consequential, "it is not known to be harmless"};
  }
}

}  // namespace offstage
