#include "messages/workflow/results.hpp"

#include <algorithm>

#include "messages/text/fold.hpp"
#include "messages/text/text.hpp"

namespace offstage {
namespace {

const Cells own_columns{"state", "time", "confirmation", "key"};

/// A spreadsheet may have saved the file again, with another delimiter.
Result<std::vector<Record>> records_in(std::string_view text) {
  ENSURE(check_utf8(text));
  for (const char delimiter : csv_delimiters) {
    auto records = read_csv(text, delimiter);
    if (!records || records->empty() || records->front().cells.size() < own_columns.size()) continue;
    if (std::equal(own_columns.rbegin(), own_columns.rend(), records->front().cells.rbegin())) return records;
  }
  return fail(ErrorCode::bad_request,
              "it is not a results file: its header does not end in state, time, confirmation and key");
}

}  // namespace

Result<Results> Results::read(std::string_view text, const std::set<std::string>& names) {
  Results results;
  if (text.empty()) return results;
  TRY(auto records, records_in(text));
  const std::size_t width = records.front().cells.size() - own_columns.size();
  for (auto& [line, cells] : records) {
    if (cells.size() != width + own_columns.size())
      return fail(ErrorCode::bad_request, "line {} has not as many cells as the header", line);
    for (std::string& cell : cells) cell = unguarded(std::move(cell));
    const Cells row{cells.begin(), cells.begin() + static_cast<std::ptrdiff_t>(width)};
    if (line == records.front().line) {
      results.header_ = row;
      continue;
    }
    const auto state = parse_enum<RowState>(lower_case(trim(cells[width])));
    if (!state)
      return fail(ErrorCode::bad_request, "line {}: the state must be done, failed or uncertain", line);
    if (!cells.back().starts_with(key_prefix(names))) {
      return fail(ErrorCode::bad_request,
                  "line {} is of a batch with other values, so its rows cannot be told from these. Name a "
                  "new results file, and leave out the rows that are done",
                  line);
    }
    if (!results.by_key_.emplace(cells.back(), results.entries_.size()).second) {
      return fail(ErrorCode::bad_request, "line {} repeats the key of an earlier line", line);
    }
    results.entries_.push_back({row, *state, cells[width + 1], cells[width + 2], cells.back()});
  }
  return results;
}

std::optional<RowState> Results::state_of(const Row& row) const {
  const auto found = by_key_.find(row.key);
  return found == by_key_.end() ? std::nullopt : std::optional{entries_[found->second].state};
}

void Results::set(const Cells& header, const Row& row, RowState state, std::string time,
                  std::string confirmation) {
  Entry entry{{}, state, std::move(time), std::move(confirmation), row.key};
  // The rows' file may have gained or reordered columns since the last run.
  std::set<std::size_t> taken;
  for (std::size_t from = 0; from < header.size(); ++from) {
    std::size_t to = 0;
    while (to < header_.size() && (taken.contains(to) || fold(header_[to]) != fold(header[from]))) ++to;
    if (to == header_.size()) header_.push_back(header[from]);
    taken.insert(to);
    entry.cells.resize(header_.size());
    entry.cells[to] = row.cells[from];
  }
  const auto [place, added] = by_key_.emplace(row.key, entries_.size());
  (added ? entries_.emplace_back() : entries_[place->second]) = std::move(entry);
}

std::string Results::text() const {
  const auto line = [this](Cells cells, const Cells& own) {
    cells.resize(header_.size());
    cells.insert(cells.end(), own.begin(), own.end());
    return write_csv(cells);
  };
  std::string text = line(header_, own_columns);
  for (const auto& [cells, state, time, confirmation, key] : entries_) {
    text += line(cells, {std::string{name_of(state)}, time, confirmation, key});
  }
  return text;
}

}  // namespace offstage
