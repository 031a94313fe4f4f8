#include "platform/atspi/node.hpp"

#include <algorithm>
#include <climits>
#include <cmath>

#include "messages/model/keys.hpp"
#include "messages/text/text.hpp"

namespace offstage::atspi {
namespace {

constexpr int letters = 26;

bool says_nothing(const Node& node, const Element& element) {
  if (element.role == Role::separator || element.role == Role::scrollbar) return true;
  if (element.role == Role::generic) return node.name.empty() && !element.is(State::scrollable);
  if (element.role == Role::button && node.parent->role == ATSPI_ROLE_PUSH_BUTTON)
    return node.name == node.parent->name;
  // GTK 3 makes a cell of each icon and text in a column, and another of the column.
  if (element.role == Role::cell && node.name.empty() && !element.is(State::checked)) {
    const bool holds_cells = !node.children.empty() && node.children.front().role == ATSPI_ROLE_TABLE_CELL;
    return holds_cells || node.parent->role == ATSPI_ROLE_TABLE_CELL;
  }
  const bool content = element.role == Role::text || element.role == Role::img;
  return content && (element.name.empty() || element.name == node.parent->name);
}

/// GTK and Qt list a table's cells with no rows around them.
Element row_from(const Node& cell, int depth) {
  Element row{.key = {key_of(cell).text + "#row"}, .depth = depth, .role = Role::row, .box = cell.box};
  row.box.width = std::max(cell.box.width, cell.parent->box.x + cell.parent->box.width - cell.box.x);
  row.states.set(State::offscreen, cell.place == Place::offscreen);
  return row;
}

/// Toolkits list widgets in the order in which they were made. A page's order, and a list's, is meant.
std::vector<const Node*> in_reading_order(const Node& node, Toolkit toolkit) {
  std::vector<const Node*> children;
  for (const Node& child : node.children) {
    if (child.place != Place::hidden) children.push_back(&child);
  }
  const bool lays_out = node.role == ATSPI_ROLE_FRAME || node.role == ATSPI_ROLE_FILLER ||
                        node.role == ATSPI_ROLE_PANEL || node.role == ATSPI_ROLE_ROOT_PANE;
  if (!lays_out || is_browser(toolkit) ||
      std::ranges::any_of(children, [](const Node* child) { return child->box.empty(); }))
    return children;

  std::ranges::sort(children, {}, [](const Node* child) { return child->box.y; });
  // A line is those that start above the middle of every other in it.
  for (auto line = children.begin(); line != children.end();) {
    auto end = line;
    for (int middle = INT_MAX; end != children.end() && (*end)->box.y < middle; ++end)
      middle = std::min(middle, (*end)->box.centre().y);
    std::ranges::sort(line, end, {}, [](const Node* child) {
      return std::tie(child->box.x, child->box.y, child->object.path);
    });
    line = end;
  }
  return children;
}

void append_children(const Node& node, Toolkit toolkit, int depth, std::vector<Element>& elements) {
  const bool lacks_rows = node.is_table() && !node.is_sheet();
  const auto columns = std::ranges::count(node.children, ATSPI_ROLE_TABLE_COLUMN_HEADER, &Node::role);
  std::ptrdiff_t filled = columns;
  const Node* previous = nullptr;
  for (const Node* next : in_reading_order(node, toolkit)) {
    const Node& child = *next;
    const bool in_row = lacks_rows && child.role == ATSPI_ROLE_TABLE_CELL;
    if (in_row) {
      const bool placed = previous != nullptr && !previous->box.empty() && !child.box.empty();
      if (placed ? child.box.y != previous->box.y : filled >= columns) {
        elements.push_back(row_from(child, depth));
        filled = 0;
      }
      ++filled;
      previous = &child;
    }
    Element element = element_of(child, toolkit);
    element.depth = depth + static_cast<int>(in_row);
    const bool kept = !says_nothing(child, element);
    const int below = element.depth + static_cast<int>(kept);
    if (kept) elements.push_back(std::move(element));
    append_children(child, toolkit, below, elements);
  }
}

}  // namespace

Rect Projection::to_window(Rect extents) const {
  constexpr int far = 1 << 28;
  if (extents.empty() || extents.x < -far || extents.y < -far || extents.x > far || extents.y > far)
    return {};
  const auto scaled = [this](int length) {
    return static_cast<int>(std::lround(std::min(length, +far) * scale));
  };
  return {scaled(extents.x) + offset.x, scaled(extents.y) + offset.y, scaled(extents.width),
          scaled(extents.height)};
}

Point Projection::from_window(Point point) const {
  return {static_cast<int>((point.x - offset.x) / scale), static_cast<int>((point.y - offset.y) / scale)};
}

std::optional<CellAddress> parse_address(std::string_view text) {
  constexpr std::size_t most_letters = 3;
  const std::size_t digits = text.find_first_of("0123456789");
  if (digits == 0 || digits > most_letters) return std::nullopt;
  int column = 0;
  for (const char letter : text.substr(0, digits)) {
    if (std::isalpha(static_cast<unsigned char>(letter)) == 0) return std::nullopt;
    column = column * letters + std::toupper(letter) - 'A' + 1;
  }
  const auto row = parse_number<int>(text.substr(digits));
  if (!row || *row < 1) return std::nullopt;
  return CellAddress{*row - 1, column - 1};
}

std::string to_string(CellAddress address) {
  std::string text = std::to_string(address.row + 1);
  for (int rest = address.column; rest >= 0; rest = rest / letters - 1) {
    text.insert(text.begin(), static_cast<char>('A' + rest % letters));
  }
  return text;
}

bool Node::is_sheet() const {
  return role == ATSPI_ROLE_TABLE && parent != nullptr && parent->role == ATSPI_ROLE_DOCUMENT_SPREADSHEET;
}

Rect Node::view() const {
  const bool is_header =
      role == ATSPI_ROLE_TABLE_COLUMN_HEADER && parent->is_table() && parent->parent != nullptr;
  return is_header ? parent->box.intersection(parent->view()) : parent->clip;
}

ElementKey key_of(const Node& node) {
  return {node.key.empty() ? node.object.owner + node.object.path : node.key};
}

std::vector<Element> flatten(const Node& node, Toolkit toolkit) {
  std::vector<Element> elements;
  append_children(node, toolkit, 0, elements);
  return elements;
}

std::string parse_key_binding(std::string_view binding) {
  // GTK gives "mnemonic;path through the menus;<Primary>s", and Qt gives "Ctrl+S".
  const auto parts = split(binding, ';');
  if (parts.size() != 1 && parts.size() != 3) return {};
  std::string spelling{parts.back()};
  if (spelling.starts_with('<')) {
    std::erase(spelling, '<');
    std::ranges::replace(spelling, '>', '+');
  }
  const auto keys = parse_keys(spelling);
  return keys && !keys->key.empty() ? to_string(*keys) : std::string{};
}

}  // namespace offstage::atspi
