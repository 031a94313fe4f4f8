#include "messages/workflow/csv.hpp"

#include <algorithm>
#include <memory>

#include <csv.h>

#include "messages/text/text.hpp"

namespace offstage {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
/// A leading apostrophe makes a cell text. One that starts with an apostrophe gets another, to tell the two
/// apart.
constexpr char guard = '\'';
constexpr std::string_view guarded_starts = "=+-@\t\r\n'";

struct Reading {
  std::vector<Record> records;
  Record open;
  int line = 0;
};

void on_cell(void* bytes, std::size_t size, void* state) {
  std::string cell{static_cast<const char*>(bytes), size};
  for (auto at = cell.find("\r\n"); at != std::string::npos; at = cell.find("\r\n", at)) cell.erase(at, 1);
  static_cast<Reading*>(state)->open.cells.push_back(std::move(cell));
}

void on_record(int /*terminator*/, void* state) {
  auto& [records, open, line] = *static_cast<Reading*>(state);
  if (std::ranges::any_of(open.cells, [](const std::string& cell) { return !trim(cell).empty(); }))
    records.push_back(std::move(open));
  open = {};
}

}  // namespace

Result<> check_utf8(std::string_view text) {
  int number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    // The replacement character is what an earlier wrong conversion leaves, so it is refused too.
    if (code_points(line).find_first_of(std::u32string{U'\uFFFD', U'\0'}) == std::u32string::npos) continue;
    return fail(
        ErrorCode::bad_request,
        "line {} is not UTF-8 text. Save the file as \"CSV UTF-8\" in Excel, or as \"Text CSV\" with the "
        "character set UTF-8 in LibreOffice",
        number);
  }
  return {};
}

Result<std::vector<Record>> read_csv(std::string_view text, char delimiter) {
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  csv_parser parser{};
  csv_init(&parser, 0);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> owner{&parser, csv_free};
  csv_set_delim(&parser, static_cast<unsigned char>(delimiter));
  csv_set_space_func(&parser, [](unsigned char /*character*/) { return 0; });

  Reading reading;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    text.remove_prefix(line.size());
    ++reading.line;
    if (reading.open.line == 0 && !trim(line).empty()) reading.open.line = reading.line;
    csv_parse(&parser, line.data(), line.size(), on_cell, on_record, &reading);
  }
  // Until here a stray quote, as in 5" nails, is text. Only a quoted cell that never ends is a fault.
  csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
  const int last_start = reading.open.line;
  if (csv_fini(&parser, on_cell, on_record, &reading) != 0) {
    return fail(ErrorCode::bad_request, "line {} opens a quoted cell that is never closed", last_start);
  }
  return std::move(reading.records);
}

std::string write_csv(const Cells& cells) {
  std::string line;
  for (std::string cell : cells) {
    const std::string_view start = trim(cell).substr(0, 1);
    if (cell.find_first_of(guarded_starts) == 0 || start.find_first_of(guarded_starts) == 0)
      cell.insert(0, 1, guard);
    std::string quoted(csv_write(nullptr, 0, cell.data(), cell.size()), '\0');
    csv_write(quoted.data(), quoted.size(), cell.data(), cell.size());
    line.append(line.empty() ? "" : ",").append(quoted);
  }
  return line + "\n";
}

std::string unguarded(std::string cell) { return cell.starts_with(guard) ? cell.erase(0, 1) : cell; }

}  // namespace offstage
