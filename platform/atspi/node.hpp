#pragma once

#include <list>
#include <optional>

#include "messages/tree/roles.hpp"
#include "platform/atspi/protocol.hpp"

namespace offstage::atspi {

enum class Toolkit : std::uint8_t { other, gtk3, gtk4, qt5, qt6, chromium, firefox, libreoffice, tk, xterm };

inline bool is_qt(Toolkit toolkit) { return toolkit == Toolkit::qt5 || toolkit == Toolkit::qt6; }
inline bool is_browser(Toolkit toolkit) {
  return toolkit == Toolkit::chromium || toolkit == Toolkit::firefox;
}

/// Turns a toolkit's coordinates into the pixels of the window's screenshot.
struct Projection {
  AtspiCoordType type = ATSPI_COORD_TYPE_SCREEN;
  double scale = 1;
  Point offset;

  /// Empty for the extents that toolkits give to what has no place.
  Rect to_window(Rect extents) const;
  Point from_window(Point point) const;
};

/// The accessible side of one window.
struct Source {
  std::shared_ptr<Bus> bus;
  Object application;
  Object window;
  Toolkit toolkit = Toolkit::other;
  Projection projection;
  /// The window's size, at the origin.
  Rect area;
};

struct CellAddress {
  int row = 0;
  int column = 0;
};

/// Reads `B12`, in either case.
std::optional<CellAddress> parse_address(std::string_view text);
std::string to_string(CellAddress address);

enum class Place : std::uint8_t { shown, offscreen, closed, hidden };

/// What was read of one accessible object.
struct Node {
  Object object;
  const Node* parent = nullptr;
  /// Set where the object's own path would not last, as for a spreadsheet's cells.
  std::string key;
  AtspiRole role = ATSPI_ROLE_INVALID;
  std::uint64_t states = 0;
  Rect box;
  /// The part of the window in which its children can be seen.
  Rect clip;
  /// LibreOffice places what it draws itself as if its menu bar took no room. This is that room.
  int menu_bar_height = 0;
  /// In LibreOffice: a real GTK widget, which knows its place.
  bool native = false;
  Place place = Place::shown;
  std::string name;
  std::string value;
  std::string url;
  std::string shortcut;
  std::list<Node> children;

  bool is(AtspiStateType state) const { return ((states >> state) & 1U) != 0; }
  void set(AtspiStateType state, bool on) { states ^= static_cast<std::uint64_t>(is(state) != on) << state; }
  bool alive() const { return role != ATSPI_ROLE_INVALID && !is(ATSPI_STATE_DEFUNCT); }
  bool is_menu() const { return role == ATSPI_ROLE_MENU || role == ATSPI_ROLE_POPUP_MENU; }
  bool is_table() const { return role == ATSPI_ROLE_TABLE || role == ATSPI_ROLE_TREE_TABLE; }
  bool is_sheet() const;
  /// The part of the window in which it can be seen itself.
  Rect view() const;
  /// The highlighted item of an open menu.
  bool is_menu_cursor() const { return parent != nullptr && parent->is_menu() && is(ATSPI_STATE_SELECTED); }
};

Role role_of(const Node& node);
bool is_control(Role role);
ElementKey key_of(const Node& node);
Element element_of(const Node& node, Toolkit toolkit);

/// The elements that a node's descendants make, in reading order.
std::vector<Element> flatten(const Node& node, Toolkit toolkit);

/// The shortcut in a toolkit's key binding, in the form of the `shortcut` action; empty if there is none.
std::string parse_key_binding(std::string_view binding);

}  // namespace offstage::atspi
