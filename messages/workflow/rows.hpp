#pragma once

#include <set>

#include "messages/workflow/csv.hpp"
#include "messages/workflow/template.hpp"

namespace offstage {

struct Row {
  int line = 0;
  /// One for each cell of the header.
  Cells cells;
  /// The cells that the workflow uses, by their values' names.
  Values values;
  /// Knows the row by its values and by its place among the rows with the same values, wherever it stands.
  std::string key;
};

struct Rows {
  Cells header;
  std::vector<Row> rows;
};

/// Reads a batch's rows. The header is the first row that holds every name. Fails with `bad_request`, naming
/// the line, for anything that could be read in more ways than one.
Result<Rows> read_rows(std::string_view text, const std::set<std::string>& names);

/// What every key of a batch over these values starts with.
std::string key_prefix(const std::set<std::string>& names);

}  // namespace offstage
