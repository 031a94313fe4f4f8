#pragma once

#include <optional>

#include "messages/model/row.hpp"
#include "messages/workflow/rows.hpp"

namespace offstage {

/// A batch's results file: the proof of what was entered, and the memory that keeps it from being entered
/// again. Its columns are the rows' own, then `state`, `time`, `confirmation` and `key`.
class Results {
 public:
  /// Empty text is a new batch. Fails for a file that is not the results of a batch over these values.
  static Result<Results> read(std::string_view text, const std::set<std::string>& names);

  std::optional<RowState> state_of(const Row& row) const;

  void set(const Cells& header, const Row& row, RowState state, std::string time, std::string confirmation);

  std::string text() const;

 private:
  struct Entry {
    /// By the index of the column.
    Cells cells;
    RowState state = RowState::failed;
    std::string time;
    std::string confirmation;
    std::string key;
  };

  Cells header_;
  std::vector<Entry> entries_;
  std::map<std::string, std::size_t> by_key_;
};

}  // namespace offstage
