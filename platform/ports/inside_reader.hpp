#pragma once

#include "platform/ports/surface.hpp"

namespace offstage {

/// The reader of a surface that runs code inside its windows, and so can vouch for what others cannot.
class InsideReader : public Reader {
 public:
  /// The elements of the last view whose words the window changed while it handled the last input. None of
  /// them is a clock that happened to tick.
  virtual Result<std::vector<ElementKey>> answered(WindowId window, const Deadline& deadline) = 0;

  /// A text that stays the same only for as long as a read of the window would; empty if there is no telling.
  virtual Result<std::string> stamp(WindowId window, const Deadline& deadline) = 0;
};

}  // namespace offstage
