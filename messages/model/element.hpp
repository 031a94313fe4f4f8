#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

#include "messages/model/geometry.hpp"

namespace offstage {

/// ARIA's roles, on every surface. The last group has no ARIA name.
// clang-format off
enum class Role : std::uint8_t {
  generic,
  // Controls
  button, checkbox, combobox, link, menuitem, menuitemcheckbox, menuitemradio, option, radio, scrollbar,
  searchbox, slider, spinbutton, switch_, tab, textbox, treeitem,
  // Collections
  grid, list, listbox, listitem, menu, menubar, radiogroup, tablist, toolbar, tree, treegrid,
  table, row, rowgroup, cell, gridcell, columnheader, rowheader,
  // Regions
  alert, alertdialog, application, article, banner, complementary, contentinfo, dialog, document, figure,
  form, group, log, main, navigation, region, search, status, tabpanel, timer, tooltip,
  // Content
  heading, img, meter, paragraph, progressbar, separator,
  text, canvas, iframe, terminal,
};
// clang-format on

enum class State : std::uint8_t {
  disabled,
  focused,
  checked,
  mixed,
  selected,
  expanded,
  collapsed,
  pressed,
  editable,
  readonly,
  required,
  invalid,
  multiline,
  /// The value is never read. It is given as one `•` when the field is not empty.
  password,
  modal,
  /// The default button of its dialog or form.
  default_,
  /// Activating it submits a form.
  submits,
  /// The toolkit styles it as destructive.
  destructive,
  /// Activating it opens a menu, a list or a dialog.
  haspopup,
  /// It answers to a click although its role does not say so.
  clickable,
  /// It has more content than it shows.
  scrollable,
  /// Scrolled out of view.
  offscreen,
  /// Inside a closed menu or list, from where it can still be activated.
  closed,
  /// Its words were recognised in the window's pixels, and may be misread.
  from_pixels,
};

class States {
 public:
  constexpr States() = default;
  constexpr States(std::initializer_list<State> states) {
    for (const State state : states) set(state);
  }

  bool operator==(const States&) const = default;

  constexpr bool has(State state) const { return (bits_ & bit(state)) != 0; }
  constexpr void set(State state, bool on = true) { bits_ = on ? bits_ | bit(state) : bits_ & ~bit(state); }
  constexpr States without(States other) const {
    other.bits_ = bits_ & ~other.bits_;
    return other;
  }

 private:
  static constexpr std::uint32_t bit(State state) { return 1U << static_cast<unsigned>(state); }

  std::uint32_t bits_ = 0;
};

/// A surface's own name for an element. Within a window it stays the same for as long as the element lives
/// and is never given to another, not after a navigation either. A run of text keeps its key when only its
/// words change.
struct ElementKey {
  std::string text;

  auto operator<=>(const ElementKey&) const = default;
};

struct Element {
  ElementKey key;
  /// How many ancestors it has in its tree.
  int depth = 0;
  Role role = Role::generic;
  /// The accessible name; for `text`, the words themselves. A spreadsheet's cell is named by its address.
  std::string name;
  /// What a field, slider, combo box or spreadsheet cell holds.
  std::string value;
  States states;
  /// In the pixels of the window's screenshot.
  Rect box;
  /// Where a link leads, or the address of a frame or document.
  std::string url;
  /// The keys that activate it, in the form of the `shortcut` action.
  std::string shortcut;
  /// The names of the secrets that may be typed into this password field. No surface sets it.
  std::vector<std::string> secrets;

  bool is(State state) const { return states.has(state); }
  bool in_view() const { return !is(State::offscreen) && !is(State::closed); }
};

}  // namespace offstage

template <>
struct std::hash<offstage::ElementKey> {
  std::size_t operator()(const offstage::ElementKey& key) const { return std::hash<std::string>{}(key.text); }
};
