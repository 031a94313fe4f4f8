#pragma once

#include <map>
#include <unordered_map>

#include "messages/model/error.hpp"
#include "messages/model/target.hpp"
#include "messages/model/window.hpp"

namespace offstage {

/// A session's refs. Each names one element, and no number is used twice.
class Refs {
 public:
  struct Place {
    WindowId window;
    ElementKey key;
  };

  /// Numbers start after `last`.
  explicit Refs(Ref last = {}) : last_{last} {}

  Ref of(WindowId window, const ElementKey& key);

  /// Fails with `stale_ref` if the ref's window has closed, and with `no_element` if it was never given out.
  Result<Place> find(Ref ref) const;

  void forget(WindowId window);

  Ref last() const { return last_; }

 private:
  Ref last_;
  std::map<WindowId, std::unordered_map<ElementKey, Ref>> refs_;
  /// The keys live in `refs_`.
  std::unordered_map<std::uint64_t, std::pair<WindowId, const ElementKey*>> places_;
};

}  // namespace offstage
