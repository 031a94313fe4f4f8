#pragma once

#include "messages/model/tree.hpp"
#include "platform/atspi/node.hpp"

// Collections too large to list. Like those of details.hpp, these only queue their calls.

namespace offstage::atspi {

/// Reads a spreadsheet's cell into a node whose parent is the sheet.
void ask_cell(const Source& source, Node& cell, CellAddress address);

/// Reads the cells in view, and those that the query names by address.
void read_sheet(const Source& source, Node& sheet, const Query& query, Omitted& omitted);

/// Adds the children that the query needs to a long list or table, and has `visit` read each.
void read_long_list(const Source& source, Node& list, const Query& query, Omitted& omitted,
                    const std::function<void(Node&)>& visit);

}  // namespace offstage::atspi
