#include "messages/tree/layout.hpp"

#include <algorithm>

#include "messages/text/text.hpp"
#include "messages/tree/describe.hpp"
#include "messages/tree/roles.hpp"

namespace offstage {
namespace {

constexpr std::size_t piece_bytes = 1500;
constexpr std::size_t row_bytes = 1000;
/// What an element costs on a line beyond its words.
constexpr std::size_t element_bytes = 20;
constexpr std::string_view capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// As much of `text` as goes on one line, not ending inside a character.
std::string_view first_piece(std::string_view text) {
  std::size_t size = std::min(text.size(), piece_bytes);
  for (int back = 0; back < 3 && size < text.size() && (text[size] & 0xC0) == 0x80; ++back) --size;
  return text.substr(0, size);
}

/// The one text of an element that may be long.
std::string_view body_of(const Element& element) {
  return element.value.empty() && !is_control(element) ? trim(element.name) : element.value;
}

std::size_t bytes_of(const Element& element) {
  return element.name.size() + element.value.size() + element_bytes;
}

std::string_view row_number(const Element& cell) {
  return std::string_view{cell.name}.substr(
      std::min(cell.name.find_first_not_of(capitals), cell.name.size()));
}

std::string element_text(const Element& element, LongText long_text, const RefOf& ref_of) {
  const std::string_view body = body_of(element);
  const std::string_view piece = first_piece(body);
  const bool plain = (element.role == Role::text || element.role == Role::paragraph) && !is_control(element);
  const bool body_is_name = element.value.empty() && !body.empty();
  const bool cut = piece.size() < body.size() && long_text == LongText::cut;

  std::string text = body_is_name ? quote(piece, piece_bytes) : label(element);
  if (body_is_name && !plain) text.insert(0, fmt::format("{} ", name_of(element.role)));
  if (!plain || cut) text += " " + to_string(ref_of(element));
  if (!element.value.empty()) text += " =" + quote(piece, piece_bytes);
  if (cut) text += fmt::format("… ({} more bytes: read this ref)", body.size() - piece.size());
  return text + states_text(element);
}

std::string row_text(const Line& line, std::span<const Element> elements, const RefOf& ref_of) {
  std::string text = element_text(elements[line.members.front()], LongText::cut, ref_of) + ":";
  bool first_cell = true;
  for (std::size_t at = 1; at < line.members.size(); ++at) {
    const Element& element = elements[line.members[at]];
    if (is_cell(element.role) && !std::exchange(first_cell, false)) text += " |";
    const bool repeated = at + 1 < line.members.size() &&
                          elements[line.members[at + 1]].depth > element.depth &&
                          trim(elements[line.members[at + 1]].name) == trim(element.name);
    if (!is_cell(element.role) || is_control(element) || !element.value.empty()) {
      text += " " + element_text(element, LongText::cut, ref_of);
    } else if (!repeated && !trim(element.name).empty()) {
      text += " " + quote(trim(element.name), row_bytes) + states_text(element);
    }
  }
  return text;
}

std::string sheet_text(const Line& line, std::span<const Element> elements) {
  std::string text;
  for (const std::size_t index : line.members) {
    const Element& cell = elements[index];
    if (cell.value.empty() && !cell.is(State::focused)) continue;
    text += fmt::format("{} {}={}{}", text.empty() ? "cell" : "", cell.name, quote(cell.value, piece_bytes),
                        cell.is(State::focused) ? " focused" : "");
  }
  return text;
}

}  // namespace

bool is_sheet_cell(const Element& element) {
  if (element.role != Role::cell || !element.is(State::editable)) return false;
  const std::string_view number = row_number(element);
  return number.size() < element.name.size() && parse_number<unsigned>(number).has_value();
}

std::vector<Line> lay_out(std::span<const Element> elements, const Structure& structure,
                          const std::vector<bool>& shown, LongText long_text) {
  std::vector<Line> lines;
  std::vector<int> child_indent(elements.size());
  std::size_t sheet_bytes = 0;
  for (std::size_t index = 0; index < elements.size(); ++index) {
    const Element& element = elements[index];
    const std::size_t parent = structure.parent(index);
    const int indent = parent == Structure::none ? 0 : child_indent[parent];
    child_indent[index] = indent + (shown[index] ? 1 : 0);
    if (!shown[index]) continue;

    if (is_sheet_cell(element) && element.value.size() <= piece_bytes) {
      const bool joins = !lines.empty() && lines.back().kind == Line::Kind::sheet_cells &&
                         sheet_bytes < row_bytes &&
                         row_number(elements[lines.back().members.back()]) == row_number(element);
      if (!joins) lines.push_back({Line::Kind::sheet_cells, indent});
      lines.back().members.push_back(index);
      sheet_bytes = (joins ? sheet_bytes : 0) + bytes_of(element);
      continue;
    }
    if (element.role == Role::row) {
      Line row{Line::Kind::row, indent};
      std::size_t bytes = 0;
      for (std::size_t member = index; member < structure.end(index) && bytes <= row_bytes; ++member) {
        if (!shown[member]) continue;
        row.members.push_back(member);
        bytes += bytes_of(elements[member]);
      }
      if (bytes <= row_bytes && row.members.size() > 1) {
        lines.push_back(std::move(row));
        index = structure.end(index) - 1;
        continue;
      }
    }
    lines.push_back({Line::Kind::element, indent, {index}});
    for (std::string_view rest = body_of(element); long_text == LongText::whole;) {
      rest.remove_prefix(first_piece(rest).size());
      if (rest.empty()) break;
      lines.push_back({Line::Kind::more_text, indent + 1, {}, first_piece(rest)});
    }
  }
  return lines;
}

std::string text_of(const Line& line, std::span<const Element> elements, LongText long_text,
                    const RefOf& ref_of) {
  switch (line.kind) {
    case Line::Kind::element: return element_text(elements[line.members.front()], long_text, ref_of);
    case Line::Kind::row: return row_text(line, elements, ref_of);
    case Line::Kind::sheet_cells: return sheet_text(line, elements);
    case Line::Kind::more_text: return "…" + quote(line.text, piece_bytes);
  }
  return {};
}

}  // namespace offstage
