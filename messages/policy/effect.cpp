#include "messages/policy/effect.hpp"

#include <algorithm>

#include "messages/policy/control.hpp"
#include "messages/policy/words.hpp"
#include "messages/text/text.hpp"
#include "messages/tree/drawn.hpp"
#include "messages/tree/roles.hpp"

namespace offstage {
namespace {

using enum Effect;
constexpr auto npos = std::string::npos;

Judgement unknown_target() { return {consequential, "it is not known what those keys would set off"}; }
Judgement changes_field() { return {edit, "it changes a field"}; }

Judgement stricter(Judgement one, Judgement other) {
  return one.effect >= other.effect ? std::move(one) : std::move(other);
}

bool is_one_of(std::string_view key, std::initializer_list<std::string_view> keys) {
  return std::ranges::find(keys, key) != keys.end();
}

bool takes_text(const Subject& subject) {
  if (has_category(subject.window.app, "Calculator")) return true;
  return subject.element && subject.element->is(State::editable) && !is_drawn(*subject.element);
}

/// Arrows and the wheel change its value.
bool holds_value(const Element& element) {
  return element.role == Role::slider || element.role == Role::spinbutton || element.role == Role::combobox ||
         element.role == Role::radio || element.role == Role::listbox || element.role == Role::option;
}

/// Tab stays in a desktop editor and in a sheet. Anywhere else it moves the focus.
bool keeps_tab(const Subject& subject) {
  return takes_text(subject) && subject.element && !on_page(subject) &&
         (is_cell(subject.element->role) || subject.element->is(State::multiline));
}

Judgement judge_click(const Subject& subject) {
  if (!subject.element) return {consequential, "nothing is known about that position"};
  if (!subject.activates) return judge_control(*subject.element, subject);
  const Judgement passed_on = judge_control(*subject.activates, subject);
  return is_control(*subject.element) ? stricter(passed_on, judge_control(*subject.element, subject))
                                      : passed_on;
}

Judgement judge_double_click(const Subject& subject) {
  const auto& element = subject.element;
  const bool opens =
      element && !element->is(State::editable) &&
      (element->role == Role::treeitem || element->role == Role::option || !is_control(*element));
  return opens ? Judgement{consequential, "a double click may open or run it"} : judge_click(subject);
}

/// In a chat, Enter sends what a field of several lines holds.
bool may_send_on_enter(const Subject& subject) {
  const App& app = subject.window.app;
  return has_category(app, "Chat") || has_category(app, "InstantMessaging") ||
         has_category(app, "IRCClient") ||
         (on_page(subject) && (!is_within(subject, {Role::form}) ||
                               Wording{subject.element->name, subject.language}.has(Sense::message)));
}

Judgement judge_enter(const Subject& subject) {
  if (subject.activates) return judge_control(*subject.activates, subject);
  if (!subject.element) return unknown_target();
  const Element& focus = *subject.element;
  if (focus.role == Role::button || focus.role == Role::link || focus.role == Role::tab ||
      is_menu_item(focus.role))
    return judge_control(focus, subject);
  if (has_category(subject.window.app, "Calculator")) return {edit, "it is a calculator's key"};
  if (takes_text(subject) && is_cell(focus.role) && !on_page(subject)) return changes_field();
  if (takes_text(subject) && focus.is(State::multiline) && !may_send_on_enter(subject))
    return {edit, "it starts a new line"};
  return unknown_target();
}

Judgement judge_space(const Subject& subject) {
  if (subject.element && is_control(*subject.element) && !subject.element->is(State::editable))
    return judge_click(subject);
  return takes_text(subject) ? changes_field() : unknown_target();
}

Judgement judge_typing(const Action& action, const Subject& subject) {
  if (presses_blindly(action, subject)) return unknown_target();
  const std::string& text = action.text;
  Judgement judgement = changes_field();
  if (text.find_first_not_of(" \r\n") != npos && !takes_text(subject)) return unknown_target();
  if (text.find(' ') != npos) judgement = stricter(judgement, judge_space(subject));
  if (text.find_first_of("\r\n") != npos) judgement = stricter(judgement, judge_enter(subject));
  if (text.find('\t') < text.size() - 1 && !keeps_tab(subject))
    judgement = stricter(judgement, unknown_target());
  return judgement;
}

Judgement judge_shortcut(const Keys& keys, const Subject& subject) {
  const bool plain = !keys.ctrl && !keys.alt && !keys.meta;
  if (keys.key == "Enter" && !keys.has_modifier()) return judge_enter(subject);
  if (keys.key == "Space" && plain) return judge_space(subject);
  if (subject.activates) return judge_control(*subject.activates, subject);
  if (keys.alt || keys.meta || (subject.element && is_drawn(*subject.element))) return unknown_target();
  if (keys.key == "Tab" && plain && keeps_tab(subject)) return changes_field();
  if (is_one_of(keys.key, {"Tab", "Escape"}) && plain) return {navigation, "it only moves the focus"};
  if (keys.key.starts_with("Arrow") || is_one_of(keys.key, {"Home", "End", "PageUp", "PageDown"})) {
    if (subject.element && holds_value(*subject.element)) return changes_field();
    if (plain || takes_text(subject)) return {navigation, "it only moves the caret or the view"};
  }
  const bool edits = is_one_of(keys.key, {"Backspace", "Delete"}) ||
                     (plain ? count_characters(keys.key) == 1
                            : !keys.shift && is_one_of(keys.key, {"a", "c", "x", "y", "z"}));
  return edits && takes_text(subject) ? changes_field() : unknown_target();
}

Judgement judge_setting(const Action& action, const Subject& subject) {
  if (!subject.element) return {consequential, "nothing is known about that position"};
  const Element& field = *subject.element;
  if (field.is(State::editable) && !is_drawn(field)) return changes_field();
  // A list outside a form may act as soon as an option is chosen.
  if (holds_value(field) && !is_within(subject, {Role::form, Role::dialog}) &&
      sounds_consequential(action.text, subject))
    return {consequential, "the option's words say that it acts"};
  if (holds_value(field) && !is_toggle(field.role)) return changes_field();
  if (action.verb == Verb::select && !is_toggle(field.role)) {
    const Element chosen{.role = Role::menuitem, .name = action.text};
    return stricter(changes_field(), judge_control(chosen, subject));
  }
  return stricter(changes_field(), judge_click(subject));
}

Judgement judge_drag(const Subject& subject) {
  if (subject.element && subject.element->role == Role::scrollbar) return {navigation, "it scrolls"};
  const bool within_field =
      takes_text(subject) && subject.element && subject.drop && subject.drop->key == subject.element->key;
  if (within_field || (subject.element && subject.element->role == Role::slider)) return changes_field();
  return {consequential, "dropping something may move, send or delete it"};
}

Judgement judge_closing(const Window& window) {
  if (window.throwaway) return {navigation, "it closes the agent's own tab"};
  if (window.surface == SurfaceKind::desktop) return {consequential, "it closes one of the person's windows"};
  return {edit, "it closes a window"};
}

}  // namespace

bool presses_blindly(const Action& action, const Subject& subject) {
  if (action.verb != Verb::type || keeps_tab(subject)) return false;
  const std::string& text = action.text;
  const bool enter_stays = subject.element && subject.element->is(State::multiline);
  const auto leaves =
      text.find_first_of(enter_stays || has_category(subject.window.app, "Calculator") ? "\t" : "\t\r\n");
  if (leaves == npos) return false;
  return text.find_first_of(" \r\n", leaves + (text.compare(leaves, 2, "\r\n") == 0 ? 2 : 1)) != npos;
}

Judgement judge(const Proposal& proposal) {
  const Action& action = proposal.intent.action;
  const Subject& subject = proposal.subject;
  switch (action.verb) {
    case Verb::scroll:
      if (subject.element && holds_value(*subject.element) && subject.element->role != Role::listbox &&
          subject.element->role != Role::option) {
        return {edit, "the wheel changes its value"};
      }
      [[fallthrough]];
    case Verb::hover:
    case Verb::resize: return {navigation, "it only changes what is in view"};
    case Verb::open_app: return {navigation, "it opens an application"};
    case Verb::open_url:
    case Verb::navigate: return {navigation, "it goes to an address"};
    case Verb::right_click:
      if (!subject.element || is_drawn(*subject.element)) return judge_click(subject);
      return {navigation, "it opens a menu"};
    case Verb::click: return judge_click(subject);
    case Verb::double_click: return judge_double_click(subject);
    case Verb::type: return judge_typing(action, subject);
    case Verb::shortcut: return judge_shortcut(action.keys, subject);
    case Verb::fill:
    case Verb::select: return judge_setting(action, subject);
    case Verb::drag: return judge_drag(subject);
    case Verb::close: return judge_closing(subject.window);
    case Verb::upload: return {consequential, "it hands files to a page or an application"};
    case Verb::run_script: return {consequential, "it runs a script"};
  }
  return {};
}

}  // namespace offstage
