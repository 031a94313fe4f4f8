#pragma once

#include "messages/model/element.hpp"

namespace offstage {

/// Something that a person operates.
inline bool is_control(const Element& element) {
  return (element.role >= Role::button && element.role <= Role::treeitem) || element.is(State::clickable) ||
         element.is(State::editable);
}

inline bool is_menu_item(Role role) {
  return role == Role::menuitem || role == Role::menuitemcheckbox || role == Role::menuitemradio;
}

inline bool is_toggle(Role role) {
  return role == Role::checkbox || role == Role::radio || role == Role::switch_ ||
         role == Role::menuitemcheckbox || role == Role::menuitemradio;
}

inline bool is_cell(Role role) { return role >= Role::cell && role <= Role::rowheader; }

/// Its content is in its pixels alone.
inline bool is_drawn(Role role) { return role == Role::canvas || role == Role::terminal; }

}  // namespace offstage
