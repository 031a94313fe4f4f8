#include <cmath>

#include <fmt/format.h>

#include "messages/text/fold.hpp"
#include "messages/text/text.hpp"
#include "messages/tree/phrase.hpp"
#include "platform/atspi/actions.hpp"
#include "platform/desktop/delivery.hpp"

namespace offstage::desktop {
namespace {

using atspi::Answer;
using atspi::Node;

void collect_options(const Node& node, std::vector<const Node*>& options) {
  for (const Node& child : node.children) {
    if (child.place == atspi::Place::hidden) continue;
    const Role role = atspi::role_of(child);
    if (role == Role::option || role == Role::listitem || role == Role::tab || role == Role::treeitem ||
        role == Role::cell) {
      options.push_back(&child);
    } else {
      collect_options(child, options);
    }
  }
}

}  // namespace

Result<bool> Delivery::by_accessibility(const Subject& subject) {
  const Action& action = intent_.action;
  if (action.verb == Verb::scroll) return scroll_by_bar();
  if (action.verb == Verb::shortcut) ENSURE(look_up(subject.activates->key));
  if (node() == nullptr) return false;
  if (situation_.background) desk_.stage().seat->claim(target_.client.pid);
  if (node()->parent->is_sheet())
    return action.verb == Verb::fill ? fill_by_formula_bar()
                                     : atspi::take_focus(*source_, *node(), deadline_);
  if (action.verb == Verb::type) return atspi::insert_text(*source_, *node(), action.text, deadline_);
  if (action.verb == Verb::fill && !is_toggle(subject.element->role)) return set_value(*subject.element);
  if (action.verb != Verb::select) return press(*node());
  if (selects_phrase(action, *subject.element)) return select_phrase();

  TRY(const Choice choice, find_option());
  return press(*choice.options[choice.index]);
}

Result<bool> Delivery::press(const Node& node) {
  desk_.note_action(target_);
  const Role role = atspi::role_of(node);
  if (is_menu_item(role) && target_.toolkit == Toolkit::gtk3)
    desk_.stage().focus_in_doubt = target_.client.id;
  if (role == Role::option && target_.toolkit != Toolkit::chromium && target_.toolkit != Toolkit::firefox) {
    return atspi::select_in(*source_, node.parent->parent->object, node, deadline_);
  }
  const bool selectable = role == Role::tab || role == Role::listitem || role == Role::cell;
  if (selectable && !atspi::is_qt(target_.toolkit) && !atspi::is_browser(target_.toolkit)) {
    return atspi::select_in(*source_, node.parent->object, node, deadline_);
  }
  return atspi::activate(*source_, node, deadline_);
}

Result<bool> Delivery::set_value(const Element& element) {
  const std::string& text = intent_.action.text;
  desk_.note_action(target_);
  if (element.role != Role::slider && element.role != Role::spinbutton) {
    return atspi::set_text(*source_, *node(), text, deadline_);
  }
  const auto number = parse_number<double>(trim(text));
  TRY(const double least,
      source_->bus->property(node()->object, atspi::value::minimum, &Answer::real, deadline_));
  TRY(const double most,
      source_->bus->property(node()->object, atspi::value::maximum, &Answer::real, deadline_));
  if (!number || std::isnan(*number) || *number < least || *number > most) {
    return fail(ErrorCode::bad_request, "the {} takes a number from {:g} to {:g}", name_of(element.role),
                least, most);
  }
  return atspi::set_number(*source_, *node(), *number, deadline_);
}

Result<bool> Delivery::select_phrase() {
  TRY(const auto stretch, atspi::find_phrase(*source_, *node(), intent_.action.text, deadline_));
  // Keys with no target are then for these words, where the focus can move unnoticed.
  const bool quietly = !target_.native() && (!situation_.background || focuses_quietly(target_.toolkit));
  if (quietly && !node()->is(ATSPI_STATE_FOCUSED)) ENSURE(atspi::take_focus(*source_, *node(), deadline_));
  return atspi::select_text(*source_, *node(), stretch, deadline_);
}

Result<Delivery::Choice> Delivery::find_option() {
  if (node() == nullptr)
    return fail(ErrorCode::not_actionable, "select needs a combo box or a list as its target");
  Node& list = lineage_.back();
  list.children.clear();
  ENSURE(atspi::read_below(*source_, list, {Extent::everything}, deadline_));
  std::vector<const Node*> options;
  collect_options(list, options);
  std::vector<std::string> names;
  names.reserve(options.size());
  for (const Node* option : options) names.push_back(atspi::element_of(*option, target_.toolkit).name);

  if (names.empty())
    return fail(ErrorCode::not_actionable,
                "its options cannot be read while it is closed; click it, and then the option");
  const std::string_view wanted = trim(intent_.action.text);
  auto found = std::ranges::find(names, wanted);
  if (found == names.end()) found = std::ranges::find(names, fold(wanted), fold);
  if (const auto index = static_cast<std::size_t>(found - names.begin()); found != names.end()) {
    if (!atspi::element_of(*options[index], target_.toolkit).is(State::disabled))
      return Choice{index, std::move(options), std::move(names)};
    return fail(ErrorCode::not_actionable, "the option {} is disabled", quote(wanted));
  }
  constexpr std::size_t most_listed = 20;
  names.resize(std::min(names.size(), most_listed));
  for (std::string& name : names) name = quote(name);
  return fail(ErrorCode::no_element, "there is no option {}; there are: {}", quote(wanted),
              fmt::join(names, ", "));
}

}  // namespace offstage::desktop
