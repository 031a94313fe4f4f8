#pragma once

#include <cstdint>
#include <string>

#include "messages/model/ids.hpp"

namespace offstage {

enum class RowState : std::uint8_t {
  done,
  /// Nothing consequential was sent, so the next run tries it again.
  failed,
  /// A consequential step was sent and the row was not seen through. It is never tried again.
  uncertain,
};

/// A batch has finished with one of its rows.
struct RowFinished {
  SessionId session;
  /// The row's place among the rows, from 1, and its line in their file.
  int row = 0;
  int line = 0;
  RowState state = RowState::failed;
  /// The text that confirmed it, or why it is not done.
  std::string answer;
  int steps = 0;
  /// How many rows this run has finished, and how many it set out to do.
  int finished = 0;
  int total = 0;
};

}  // namespace offstage
