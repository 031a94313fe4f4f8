#include "messages/policy/control.hpp"

#include <algorithm>

#include "messages/policy/address.hpp"
#include "messages/policy/words.hpp"
#include "messages/text/text.hpp"
#include "messages/tree/drawn.hpp"
#include "messages/tree/roles.hpp"

namespace offstage {
namespace {

using enum Effect;

/// A link with more words than this is a title, in which only the place of the verb counts.
constexpr std::size_t longest_command = 3;

Judgement by_its_words() {
  return {consequential, "its words say that it submits, sends, publishes, buys, deletes or changes access"};
}

bool has_danger(const Wording& words) {
  return (words.has(Sense::commit) || words.has(Sense::access) || words.has(Sense::pay)) &&
         !words.is_only(Sense::place);
}

/// For what is usually a name or a title, and only sometimes a command.
bool commands_danger(const Wording& words) {
  if (!has_danger(words)) return false;
  return words.leads_with(Sense::commit) || words.leads_with(Sense::access) || words.leads_with(Sense::pay) ||
         (words.word_count() <= longest_command && !words.leads_with(Sense::go));
}

bool is_reviewed_later(const Subject& subject) {
  return is_within(subject, {Role::form, Role::dialog, Role::alertdialog});
}

/// By the desktop's convention such a command asks for more before it does anything.
bool opens_dialog(const Element& control, const Subject& subject) {
  const std::string_view name = trim(control.name);
  return !on_page(subject) && (name.ends_with("...") || name.ends_with("…"));
}

/// A button, a menu item, or something that acts as one.
Judgement judge_command(const Element& control, const Subject& subject, const Wording& words) {
  if (trim(control.name).empty()) return {consequential, "it has no name"};
  if (has_category(subject.window.app, "Calculator") && control.role == Role::button &&
      !is_reviewed_later(subject))
    return {edit, "it is a calculator's key"};
  if (!words.covered()) return {consequential, "it is in a language that Offstage does not cover"};
  if (words.is_only(Sense::dismiss)) {
    // In a row or on a page, Cancel and Close may well be meant for an order or a ticket.
    const bool leaves =
        !is_within(subject, {Role::row, Role::listitem}) && (!on_page(subject) || is_reviewed_later(subject));
    if (!leaves) return {consequential, "it cancels or closes something other than a dialog"};
    return is_menu_item(control.role) ? Judgement{edit, "it closes or undoes something"}
                                      : Judgement{navigation, "it leaves a dialog"};
  }
  if (control.is(State::default_)) return {consequential, "it is the default button"};
  if (has_danger(words)) return by_its_words();
  if (control.is(State::haspopup)) return {navigation, "it opens a menu or a dialog"};
  if (control.is(State::expanded) || control.is(State::collapsed))
    return {navigation, "it shows or hides a part"};
  if (opens_dialog(control, subject)) return {navigation, "it opens a dialog"};
  if (words.has(Sense::and_)) return {consequential, "it does more than one thing"};
  if (words.is_only(Sense::place) || words.leads_with(Sense::go))
    return {navigation, "its words say that it only shows something"};
  // In a file manager, Paste and Copy Here write to the disk at once.
  if (words.leads_with(Sense::edit) && !has_category(subject.window.app, "FileManager"))
    return {edit, "its words say that it edits"};
  return {consequential, "its words are not known to be harmless"};
}

/// Some sites act on a plain request for an address such as `/item/7/delete`.
bool address_acts(std::string_view url) {
  constexpr std::array verbs{"delete", "remove",  "destroy", "unsubscribe",
                             "logout", "signout", "revoke",  "approve"};
  return std::ranges::any_of(verbs, [url](std::string_view verb) {
    const auto at = url.rfind(verb);
    if (at == std::string_view::npos || at == 0 || (url[at - 1] != '/' && url[at - 1] != '=')) return false;
    const std::string_view rest = url.substr(at + verb.size());
    return rest.empty() || rest.find_first_of("/?&#") == 0 || rest.starts_with(".php");
  });
}

Judgement judge_link(const Element& link, const Subject& subject, const Wording& words) {
  const bool scripted = link.url.ends_with('#') || link.url.starts_with("javascript:") ||
                        (link.url.empty() && subject.window.surface == SurfaceKind::browser);
  if (scripted) return judge_command(link, subject, words);
  if (!link.url.empty() && !is_web_address(link.url))
    return {consequential, "it hands an address to another program"};
  if (commands_danger(words)) return by_its_words();
  if (address_acts(link.url)) return {consequential, "its address says that it acts"};
  return {navigation, "it follows a link"};
}

Judgement judge_toggle(const Element& toggle, const Subject& subject, const Wording& words) {
  const bool at_once = toggle.role == Role::switch_ || !is_reviewed_later(subject);
  if (at_once && words.has(Sense::access)) return {consequential, "it changes access"};
  if (toggle.role == Role::switch_ && has_danger(words)) return by_its_words();
  return {edit, "it switches a setting"};
}

}  // namespace

Judgement judge_control(const Element& control, const Subject& subject) {
  if (control.is(State::destructive)) return {consequential, "it is marked as destructive"};
  if (control.is(State::submits)) {
    const bool searches = is_within(subject, {Role::search}) && !sounds_consequential(control.name, subject);
    return searches ? Judgement{edit, "it searches"} : Judgement{consequential, "it submits a form"};
  }
  if (is_drawn(control)) return {consequential, "nothing is known about what is drawn there"};
  if (control.is(State::editable) && !is_menu_item(control.role)) return {navigation, "it moves the caret"};
  const Wording words{control.name, subject.language};
  if (is_toggle(control.role)) return judge_toggle(control, subject, words);
  switch (control.role) {
    case Role::tab: return {navigation, "it shows a tab"};
    case Role::menu:
    case Role::combobox: return {navigation, "it opens a menu"};
    case Role::scrollbar:
    case Role::textbox:
    case Role::searchbox: return {navigation, "it only changes what is in view"};
    case Role::slider:
    case Role::spinbutton: return {edit, "it changes a value"};
    case Role::link: return judge_link(control, subject, words);
    case Role::menuitem:
      if (control.is(State::haspopup)) return {navigation, "it opens a menu"};
      [[fallthrough]];
    case Role::button: return judge_command(control, subject, words);
    default: break;
  }
  if (commands_danger(words)) return by_its_words();
  if (control.role == Role::option) return {edit, "it chooses an option"};
  if (control.is(State::clickable)) return judge_command(control, subject, words);
  const bool item = is_cell(control.role) || control.role == Role::listitem || control.role == Role::row;
  if (control.role == Role::treeitem || (item && !on_page(subject)))
    return {navigation, "it selects an item"};
  if (!item && !words.has_letters()) return {consequential, "nothing is known about what is there"};
  return {edit, "it is not known to be harmless"};
}

bool sounds_consequential(std::string_view label, const Subject& subject) {
  return commands_danger({label, subject.language});
}

bool is_within(const Subject& subject, std::initializer_list<Role> roles) {
  return std::ranges::any_of(subject.surroundings, [roles](const Element& around) {
    return std::ranges::count(roles, around.role) > 0;
  });
}

bool has_category(const App& app, std::string_view category) {
  return std::ranges::find(app.categories, category) != app.categories.end();
}

bool on_page(const Subject& subject) {
  return subject.window.surface == SurfaceKind::browser || !subject.url.empty();
}

}  // namespace offstage
