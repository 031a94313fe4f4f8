#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "messages/model/error.hpp"

namespace offstage {

using Cells = std::vector<std::string>;

struct Record {
  /// The line of the file on which it starts.
  int line = 0;
  Cells cells;
};

/// What spreadsheets put between cells.
inline constexpr std::array csv_delimiters{',', ';', '\t'};

/// Fails for text that is not UTF-8, naming the line and how to save it.
Result<> check_utf8(std::string_view text);

/// The records that hold anything, with their cells exactly as written. Fails for a quote that is never
/// closed.
Result<std::vector<Record>> read_csv(std::string_view text, char delimiter);

/// One line, with commas. No cell of it can act as a spreadsheet's formula.
std::string write_csv(const Cells& cells);

/// A cell as it was before `write_csv` made it harmless.
std::string unguarded(std::string cell);

}  // namespace offstage
