#pragma once

#include <string>
#include <string_view>

#include "messages/model/error.hpp"

namespace offstage {

/// A batch's results file, which no other batch can use while this lives.
class Ledger {
 public:
  virtual ~Ledger() = default;

  /// Empty if there is no file yet.
  virtual Result<std::string> read() = 0;

  /// Replaces the whole text in one step, and returns once it is on the disk.
  virtual Result<> write(std::string_view text) = 0;
};

}  // namespace offstage
