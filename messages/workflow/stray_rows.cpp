#include "messages/workflow/stray_rows.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "messages/text/fold.hpp"
#include "messages/text/text.hpp"

namespace offstage {
namespace {

/// Sums are shown rounded to cents.
constexpr double rounding = 0.006;

std::optional<double> number_in(std::string cell) {
  std::ranges::replace(cell, ',', '.');
  return parse_number<double>(trim(cell));
}

/// Nothing unless every row has a number there.
std::optional<double> sum_of(std::span<const Row> rows, std::size_t column) {
  double sum = 0;
  for (const Row& row : rows) {
    const auto number = number_in(row.cells[column]);
    if (!number) return std::nullopt;
    sum += *number;
  }
  return sum;
}

bool is_blank(const std::string& cell) { return trim(cell).empty(); }

/// It has words only above columns of numbers.
bool holds_units(const Row& first, std::span<const Row> rest) {
  for (std::size_t column = 0; column < first.cells.size(); ++column) {
    const std::string& cell = first.cells[column];
    if (!is_blank(cell) && (number_in(cell) || !sum_of(rest, column))) return false;
  }
  return std::ranges::any_of(first.cells, is_blank);
}

/// It says so, or it has a gap where the others have none and the sum of a column.
bool holds_totals(const Row& last, std::span<const Row> rest) {
  bool gap = false;
  bool sum = false;
  for (std::size_t column = 0; column < last.cells.size(); ++column) {
    const std::string& cell = last.cells[column];
    const std::string word = fold(trim(cell));
    if (word == "total" || word == "total:" || word == "totals" || word == "grand total") return true;
    gap |= is_blank(cell) &&
           std::ranges::none_of(rest, [&](const Row& row) { return is_blank(row.cells[column]); });
    const auto number = number_in(cell);
    const auto above = number ? sum_of(rest, column) : std::nullopt;
    sum |= above && *above != 0 && std::abs(*above - *number) < rounding;
  }
  return gap && sum;
}

}  // namespace

Result<> check_no_stray_rows(const Rows& table) {
  const std::span rows{table.rows};
  if (rows.size() < 3) return {};
  const auto refuse = [](const Row& row, std::string_view kind) {
    return fail(
        ErrorCode::bad_request,
        "line {} looks like a row of {}. Remove it or, if it is to be entered, move it among the others",
        row.line, kind);
  };
  if (holds_units(rows.front(), rows.subspan(1))) return refuse(rows.front(), "units");
  if (holds_totals(rows.back(), rows.first(rows.size() - 1))) return refuse(rows.back(), "totals");
  return {};
}

}  // namespace offstage
