#pragma once

#include <string>

#include "actors/tracker/resolver.hpp"
#include "actors/tracker/watcher.hpp"
#include "messages/tree/sightings.hpp"

namespace offstage {

/// Waits for a text to appear in the current window, or to go.
class TextWait {
 public:
  TextWait(Watcher& watcher, Resolver& resolver) : watcher_{watcher}, resolver_{resolver} {}

  /// Remembers where the text stands now.
  Result<> note(const CallContext& context, const std::string& text);

  /// Gives the line in which the text appeared. With `only_new`, what `note` saw does not count.
  Result<std::string> wait(const CallContext& context, const tool::Wait& call, bool only_new);

 private:
  Result<Sightings> look_for(const CallContext& context, const std::string& text) const;
  Result<std::optional<std::string>> look_once(const CallContext& context, const tool::Wait& call);

  Watcher& watcher_;
  Resolver& resolver_;
  Sightings noted_;
};

}  // namespace offstage
