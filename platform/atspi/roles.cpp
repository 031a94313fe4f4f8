#include <algorithm>
#include <map>

#include "platform/atspi/node.hpp"

namespace offstage::atspi {
namespace {

// clang-format off
const std::map<AtspiRole, Role> roles{
    {ATSPI_ROLE_ACCELERATOR_LABEL, Role::text}, {ATSPI_ROLE_ALERT, Role::alert},
    {ATSPI_ROLE_ARTICLE, Role::article}, {ATSPI_ROLE_CANVAS, Role::canvas}, {ATSPI_ROLE_CAPTION, Role::text},
    {ATSPI_ROLE_CHART, Role::figure}, {ATSPI_ROLE_CHECK_BOX, Role::checkbox},
    {ATSPI_ROLE_CHECK_MENU_ITEM, Role::menuitemcheckbox}, {ATSPI_ROLE_COLUMN_HEADER, Role::columnheader},
    {ATSPI_ROLE_COMBO_BOX, Role::combobox}, {ATSPI_ROLE_DIAL, Role::slider}, {ATSPI_ROLE_DIALOG, Role::dialog},
    {ATSPI_ROLE_DOCUMENT_EMAIL, Role::document}, {ATSPI_ROLE_DOCUMENT_FRAME, Role::document},
    {ATSPI_ROLE_DOCUMENT_PRESENTATION, Role::document}, {ATSPI_ROLE_DOCUMENT_SPREADSHEET, Role::document},
    {ATSPI_ROLE_DOCUMENT_TEXT, Role::document}, {ATSPI_ROLE_DOCUMENT_WEB, Role::document},
    {ATSPI_ROLE_DRAWING_AREA, Role::canvas}, {ATSPI_ROLE_EDITBAR, Role::textbox},
    {ATSPI_ROLE_ENTRY, Role::textbox}, {ATSPI_ROLE_FILE_CHOOSER, Role::dialog}, {ATSPI_ROLE_FORM, Role::form},
    {ATSPI_ROLE_GROUPING, Role::group}, {ATSPI_ROLE_HEADING, Role::heading}, {ATSPI_ROLE_ICON, Role::img},
    {ATSPI_ROLE_IMAGE, Role::img}, {ATSPI_ROLE_INFO_BAR, Role::alert}, {ATSPI_ROLE_LABEL, Role::text},
    {ATSPI_ROLE_LANDMARK, Role::region}, {ATSPI_ROLE_LEVEL_BAR, Role::meter}, {ATSPI_ROLE_LINK, Role::link},
    {ATSPI_ROLE_LIST, Role::list}, {ATSPI_ROLE_LIST_BOX, Role::listbox}, {ATSPI_ROLE_LIST_ITEM, Role::listitem},
    {ATSPI_ROLE_LOG, Role::log}, {ATSPI_ROLE_MENU, Role::menu}, {ATSPI_ROLE_MENU_BAR, Role::menubar},
    {ATSPI_ROLE_MENU_ITEM, Role::menuitem}, {ATSPI_ROLE_NOTIFICATION, Role::alert},
    {ATSPI_ROLE_PAGE_TAB, Role::tab}, {ATSPI_ROLE_PAGE_TAB_LIST, Role::tablist},
    {ATSPI_ROLE_PARAGRAPH, Role::paragraph}, {ATSPI_ROLE_PASSWORD_TEXT, Role::textbox},
    {ATSPI_ROLE_POPUP_MENU, Role::menu}, {ATSPI_ROLE_PROGRESS_BAR, Role::progressbar},
    {ATSPI_ROLE_PUSH_BUTTON, Role::button}, {ATSPI_ROLE_PUSH_BUTTON_MENU, Role::button},
    {ATSPI_ROLE_RADIO_BUTTON, Role::radio}, {ATSPI_ROLE_RADIO_MENU_ITEM, Role::menuitemradio},
    {ATSPI_ROLE_ROW_HEADER, Role::rowheader}, {ATSPI_ROLE_SCROLL_BAR, Role::scrollbar},
    {ATSPI_ROLE_SEPARATOR, Role::separator}, {ATSPI_ROLE_SLIDER, Role::slider},
    {ATSPI_ROLE_SPIN_BUTTON, Role::spinbutton}, {ATSPI_ROLE_STATIC, Role::text},
    {ATSPI_ROLE_STATUS_BAR, Role::status}, {ATSPI_ROLE_TABLE, Role::table}, {ATSPI_ROLE_TABLE_CELL, Role::cell},
    {ATSPI_ROLE_TABLE_COLUMN_HEADER, Role::columnheader}, {ATSPI_ROLE_TABLE_ROW, Role::row},
    {ATSPI_ROLE_TABLE_ROW_HEADER, Role::rowheader}, {ATSPI_ROLE_TERMINAL, Role::terminal},
    {ATSPI_ROLE_TEXT, Role::textbox}, {ATSPI_ROLE_TIMER, Role::timer}, {ATSPI_ROLE_TOGGLE_BUTTON, Role::button},
    {ATSPI_ROLE_TOOL_BAR, Role::toolbar}, {ATSPI_ROLE_TOOL_TIP, Role::tooltip}, {ATSPI_ROLE_TREE, Role::tree},
    {ATSPI_ROLE_TREE_ITEM, Role::treeitem}, {ATSPI_ROLE_TREE_TABLE, Role::treegrid}};

constexpr auto plain_states = std::to_array<std::pair<AtspiStateType, State>>({
    {ATSPI_STATE_FOCUSED, State::focused}, {ATSPI_STATE_INDETERMINATE, State::mixed},
    {ATSPI_STATE_SELECTED, State::selected}, {ATSPI_STATE_EXPANDED, State::expanded},
    {ATSPI_STATE_REQUIRED, State::required}, {ATSPI_STATE_INVALID_ENTRY, State::invalid},
    {ATSPI_STATE_MODAL, State::modal}, {ATSPI_STATE_IS_DEFAULT, State::default_},
    {ATSPI_STATE_HAS_POPUP, State::haspopup}});
// clang-format on

/// GTK 3 has one object for a menu and the item that opens it.
bool opens_its_own_menu(const Node& node) {
  return node.role == ATSPI_ROLE_MENU && node.parent != nullptr &&
         (node.parent->role == ATSPI_ROLE_MENU_BAR || node.parent->is_menu());
}

bool is_in_combo_box(const Node& node) {
  return node.parent != nullptr && node.parent->parent != nullptr &&
         node.parent->parent->role == ATSPI_ROLE_COMBO_BOX;
}

/// Qt wraps each in a container of its own.
bool is_scroll_bar(const Node& node) {
  const bool wraps_one =
      node.role == ATSPI_ROLE_FILLER && node.children.size() == 1 && is_scroll_bar(node.children.front());
  return node.place == Place::shown && (node.role == ATSPI_ROLE_SCROLL_BAR || wraps_one);
}

States states_of(const Node& node, Role role, Toolkit toolkit) {
  States states;
  for (const auto& [theirs, ours] : plain_states) states.set(ours, node.is(theirs));
  // GTK 4 sets only one of the two.
  states.set(State::disabled,
             is_control(role) && !node.is(ATSPI_STATE_SENSITIVE) && !node.is(ATSPI_STATE_ENABLED));
  const bool on =
      node.is(ATSPI_STATE_CHECKED) || (node.role == ATSPI_ROLE_TOGGLE_BUTTON && node.is(ATSPI_STATE_PRESSED));
  states.set(role == Role::button ? State::pressed : State::checked, on);
  states.set(State::collapsed, node.is(ATSPI_STATE_EXPANDABLE) && !node.is(ATSPI_STATE_EXPANDED));
  if (role == Role::textbox || role == Role::spinbutton || role == Role::combobox) {
    const bool editable = node.is(ATSPI_STATE_EDITABLE) && !node.is(ATSPI_STATE_READ_ONLY);
    states.set(State::editable, editable);
    states.set(State::readonly, !editable && role == Role::textbox);
    states.set(State::multiline, node.is(ATSPI_STATE_MULTI_LINE));
  }
  if (role == Role::cell && !node.key.empty()) states.set(State::editable, node.is(ATSPI_STATE_EDITABLE));
  states.set(State::password, node.role == ATSPI_ROLE_PASSWORD_TEXT);
  // GTK 4's menu button holds a second button, which takes its clicks.
  const bool in_menu_button = role == Role::button && node.parent != nullptr &&
                              node.parent->role == ATSPI_ROLE_PUSH_BUTTON &&
                              node.parent->is(ATSPI_STATE_HAS_POPUP);
  if (opens_its_own_menu(node) || in_menu_button ||
      (role == Role::menuitem && node.parent != nullptr && node.parent->role == ATSPI_ROLE_MENU_BAR) ||
      node.role == ATSPI_ROLE_PUSH_BUTTON_MENU ||
      (is_menu_item(role) && std::ranges::any_of(node.children, &Node::is_menu))) {
    states.set(State::haspopup);
  }
  // Chromium's has-popup marks anything with a context menu or suggestions.
  if (toolkit == Toolkit::chromium && role == Role::textbox) states.set(State::haspopup, false);
  states.set(State::scrollable, !is_scroll_bar(node) && std::ranges::any_of(node.children, is_scroll_bar));
  states.set(State::offscreen, node.place == Place::offscreen);
  states.set(State::closed, node.place == Place::closed);
  return states;
}

/// The first words inside a control that has no name of its own.
std::string inner_words(const Node& node) {
  for (const Node& child : node.children) {
    if (child.place == Place::hidden) continue;
    if (role_of(child) == Role::text && !child.name.empty()) return child.name;
    if (std::string words = inner_words(child); !words.empty()) return words;
  }
  return {};
}

}  // namespace

bool is_control(Role role) { return role != Role::generic && role <= Role::treeitem; }

Role role_of(const Node& node) {
  if (opens_its_own_menu(node)) return Role::menuitem;
  const auto found = roles.find(node.role);
  if (found == roles.end())
    return (node.role == ATSPI_ROLE_PANEL || node.role == ATSPI_ROLE_FILLER) && !node.name.empty()
               ? Role::group
               : Role::generic;
  const Role role = found->second;
  if ((role == Role::menuitem || role == Role::listitem) && is_in_combo_box(node)) return Role::option;
  // The lines of a word processor's document are edited one by one.
  if (role == Role::paragraph && node.is(ATSPI_STATE_EDITABLE)) return Role::textbox;
  return role;
}

Element element_of(const Node& node, Toolkit toolkit) {
  const Role role = role_of(node);
  Element element{.key = key_of(node),
                  .role = role,
                  .name = node.name,
                  .value = node.value,
                  .states = states_of(node, role, toolkit),
                  .box = node.box,
                  .url = node.url,
                  .shortcut = node.shortcut};
  if (element.name.empty() && is_control(role) && role != Role::combobox) element.name = inner_words(node);
  // Qt names a menu after its item and a tab list after its tab, which would make those names ambiguous.
  if (role == Role::menu && node.parent != nullptr && node.parent->name == node.name) element.name.clear();
  if (role == Role::tablist && is_qt(toolkit)) element.name.clear();
  return element;
}

}  // namespace offstage::atspi
