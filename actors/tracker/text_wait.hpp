#pragma once

#include <string>

#include "actors/tracker/resolver.hpp"
#include "actors/tracker/watcher.hpp"

namespace offstage {

/// Waits for a text to appear in the current window, or to go.
class TextWait {
 public:
  TextWait(Windows& windows, Watcher& watcher, Resolver& resolver)
      : windows_{windows}, watcher_{watcher}, resolver_{resolver} {}

  /// Remembers how often the text occurs now.
  Result<> note(const CallContext& context, const std::string& text);

  /// With `only_new`, what `note` saw does not count.
  Result<> wait(const CallContext& context, const tool::Wait& call, bool only_new);

 private:
  /// How often the text occurs in the title, names and values.
  Result<int> sightings(const CallContext& context, const std::string& text) const;

  Windows& windows_;
  Watcher& watcher_;
  Resolver& resolver_;
  int noted_ = 0;
};

}  // namespace offstage
