#include "messages/workflow/rows.hpp"

#include <algorithm>
#include <cstdint>
#include <ranges>

#include <fmt/format.h>

#include "messages/text/fold.hpp"
#include "messages/text/text.hpp"
#include "messages/workflow/stray_rows.hpp"

namespace offstage {
namespace {

/// FNV-1a. Results files hold these, so they must never change.
template <class Texts>
std::uint64_t hash_of(const Texts& texts) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const std::string& text : texts) {
    for (const unsigned char byte : text + '\0') hash = (hash ^ byte) * 0x100000001B3;
  }
  return hash;
}

/// "First Name", "first_name" and "first-name" are one column.
std::string column_form(std::string_view name) {
  std::string form = fold(trim(name));
  std::erase_if(form, [](char character) {
    return character == ' ' || character == '_' || character == '-' || character == '\n';
  });
  return form;
}

std::vector<std::size_t> columns_named(const Record& record, std::string_view name) {
  const std::string form = column_form(name);
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < record.cells.size(); ++column) {
    if (column_form(record.cells[column]) == form) columns.push_back(column);
  }
  return columns;
}

std::vector<std::string> names_missing_from(const Record& record, const std::set<std::string>& names) {
  std::vector<std::string> missing;
  for (const std::string& name : names) {
    if (columns_named(record, name).empty()) missing.push_back(quote(name));
  }
  return missing;
}

/// As in `name, city`, typed by hand.
bool is_spaced_out(const Record& record) {
  const auto spaced = [](const std::string& cell) { return cell.starts_with(' '); };
  return record.cells.size() > 1 && std::all_of(record.cells.begin() + 1, record.cells.end(), spaced);
}

Result<Rows> rows_under(const Record& header, std::span<const Record> records,
                        const std::set<std::string>& names) {
  std::map<std::string, std::size_t> columns;
  for (const std::string& name : names) {
    const auto named = columns_named(header, name);
    if (named.size() > 1)
      return fail(ErrorCode::bad_request, "line {} has two columns for {}", header.line, quote(name));
    columns[name] = named.front();
  }
  if (is_spaced_out(header) && std::ranges::any_of(records, is_spaced_out)) {
    return fail(
        ErrorCode::bad_request,
        "line {} has a space after each delimiter, and cells are entered as written. Remove those spaces",
        header.line);
  }
  Rows table{header.cells};
  std::map<std::uint64_t, int> occurrences;
  for (const Record& record : records) {
    const auto beyond = record.cells | std::views::drop(header.cells.size());
    if (std::ranges::any_of(beyond, [](const std::string& cell) { return !trim(cell).empty(); })) {
      return fail(ErrorCode::bad_request,
                  "line {} has more cells than the header. Put quotes round a cell that holds the delimiter",
                  record.line);
    }
    if (names_missing_from(record, names).empty()) {
      return fail(ErrorCode::bad_request, "lines {} and {} both look like the header. Remove one",
                  header.line, record.line);
    }
    Row row{record.line, record.cells};
    for (const auto& [name, column] : columns) {
      if (column >= record.cells.size())
        return fail(ErrorCode::bad_request, "line {} ends before the column for {}", record.line,
                    quote(name));
      row.values[name] = record.cells[column];
    }
    const auto values = row.values | std::views::values;
    if (std::ranges::all_of(values, [](const std::string& value) { return trim(value).empty(); })) {
      return fail(ErrorCode::bad_request,
                  "line {} holds something, but nothing in the workflow's columns. Fill it in or remove it",
                  record.line);
    }
    row.cells.resize(header.cells.size());
    const std::uint64_t hash = hash_of(values);
    row.key = fmt::format("{}{:016x}-{}", key_prefix(names), hash, ++occurrences[hash]);
    table.rows.push_back(std::move(row));
  }
  if (table.rows.empty())
    return fail(ErrorCode::bad_request, "there are no rows under the header on line {}", header.line);
  ENSURE(check_no_stray_rows(table));
  return table;
}

}  // namespace

Result<Rows> read_rows(std::string_view text, const std::set<std::string>& names) {
  if (names.empty())
    return fail(ErrorCode::bad_request, "the workflow's steps use no value that a row could give");
  ENSURE(check_utf8(text));
  std::vector<Result<Rows>> readings;
  std::optional<Error> unreadable;
  std::vector<std::string> fewest_missing = names_missing_from({}, names);
  for (const char delimiter : csv_delimiters) {
    const auto records = read_csv(text, delimiter);
    if (!records && !unreadable) unreadable = records.error();
    for (std::size_t index = 0; records && index < records->size(); ++index) {
      const auto missing = names_missing_from((*records)[index], names);
      if (missing.size() < fewest_missing.size()) fewest_missing = missing;
      if (!missing.empty()) continue;
      readings.push_back(rows_under((*records)[index], std::span{*records}.subspan(index + 1), names));
      break;
    }
  }
  // A wrong delimiter can make quotes seem unclosed, so a header that was partly found says more.
  if (readings.empty() && unreadable && fewest_missing.size() == names.size())
    return tl::unexpected{*unreadable};
  if (readings.empty()) {
    return fail(ErrorCode::bad_request, "no row is a header with a column for every value. Missing: {}",
                fmt::join(fewest_missing, ", "));
  }

  // With one column, every delimiter finds the header.
  const auto first = std::ranges::find_if(readings, [](const auto& reading) { return reading.has_value(); });
  if (first == readings.end()) return readings.front();
  for (const auto& other : readings) {
    if (!other) continue;
    const auto differs = std::ranges::mismatch((*first)->rows, other->rows, {}, &Row::values, &Row::values);
    if (differs.in1 == (*first)->rows.end()) continue;
    return fail(ErrorCode::bad_request,
                "line {} can be read in two ways, as the header does not show the delimiter. Put quotes "
                "round its cell, or remove the delimiter",
                differs.in1->line);
  }
  return *first;
}

std::string key_prefix(const std::set<std::string>& names) {
  return fmt::format("r{:04x}-", hash_of(names) >> 48);
}

}  // namespace offstage
