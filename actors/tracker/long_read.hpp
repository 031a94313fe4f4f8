#pragma once

#include "actors/tracker/resolver.hpp"
#include "messages/tree/render.hpp"

namespace offstage {

/// Reads with `find`, `ref` or `all`. Where the surface vouches that the window is as it was, the next page
/// comes from the same reading.
class LongRead {
 public:
  LongRead(const Windows& windows, const Resolver& resolver, Refs& refs)
      : windows_{windows}, resolver_{resolver}, refs_{refs} {}

  Result<View> read(const CallContext& context, const tool::Read& call);

  /// Frees the reading that is kept.
  void forget() { kept_.reset(); }

 private:
  /// All that a reading depends on.
  struct Basis {
    WindowId window;
    std::string stamp;
    std::string find;
    std::optional<Ref> ref;
    SharedSettings settings;
    bool cloud = false;

    bool operator==(const Basis&) const = default;
  };

  struct Reading {
    Basis basis;
    Tree tree;
    Pager pager{tree, {.find = basis.find, .long_text = LongText::whole}};
  };

  Basis basis_of(const CallContext& context, const tool::Read& call) const;

  const Windows& windows_;
  const Resolver& resolver_;
  Refs& refs_;
  std::unique_ptr<const Reading> kept_;
};

}  // namespace offstage
