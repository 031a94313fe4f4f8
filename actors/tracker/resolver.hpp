#pragma once

#include "actors/tracker/windows.hpp"

namespace offstage {

/// Finds what refs, names and positions mean in the current window.
class Resolver {
 public:
  Resolver(Windows& windows, Refs& refs) : windows_{windows}, refs_{refs} {}

  /// Reads the window, or only what lies under `root`.
  Result<Tree> read(const CallContext& context, Query query, std::optional<Ref> root = {}) const;

  Result<Element> element_of(const CallContext& context, Ref ref) const;

  Result<Proposal> resolve(const CallContext& context, const tool::Perform& call);

 private:
  const Window& window() const { return windows_.current().value(); }
  Result<ElementKey> key_of(Ref ref) const;
  /// An action that `enters` something means a label's field by the label's name.
  Result<Aim> aim_at(const CallContext& context, const Target& target, bool enters);

  Windows& windows_;
  Refs& refs_;
};

}  // namespace offstage
