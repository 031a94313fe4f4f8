#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "messages/model/target.hpp"
#include "messages/tree/structure.hpp"

namespace offstage {

/// One line of a view: an element, a table's row, a row of a sheet's cells, or a piece of a long text.
struct Line {
  enum class Kind : std::uint8_t { element, row, sheet_cells, more_text };

  Kind kind = Kind::element;
  int indent = 0;
  /// Indexes into the tree's elements.
  std::vector<std::size_t> members;
  /// For `more_text`: the piece, which points into the tree.
  std::string_view text;
};

enum class LongText : std::uint8_t { cut, whole };

/// Arranges the elements that are `shown` in lines.
std::vector<Line> lay_out(std::span<const Element> elements, const Structure& structure,
                          const std::vector<bool>& shown, LongText long_text);

using RefOf = std::function<Ref(const Element&)>;

/// A line's text, without its indent. It is empty for cells that are all empty.
std::string text_of(const Line& line, std::span<const Element> elements, LongText long_text,
                    const RefOf& ref_of);

/// Whether it is a spreadsheet's cell, which is named by its address.
bool is_sheet_cell(const Element& element);

}  // namespace offstage
