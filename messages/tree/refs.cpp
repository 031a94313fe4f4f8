#include "messages/tree/refs.hpp"

namespace offstage {

Ref Refs::of(WindowId window, const ElementKey& key) {
  const auto [entry, added] = refs_[window].try_emplace(key, Ref{last_.number + 1});
  if (added) {
    last_ = entry->second;
    places_.try_emplace(last_.number, window, &entry->first);
  }
  return entry->second;
}

Result<Refs::Place> Refs::find(Ref ref) const {
  if (const auto found = places_.find(ref.number); found != places_.end()) {
    return Place{found->second.first, *found->second.second};
  }
  if (ref.number == 0 || ref > last_) {
    return fail(ErrorCode::no_element, "this session has no ref {}. Use one from read_screen_ax.",
                to_string(ref));
  }
  return fail(ErrorCode::stale_ref, "the window that held {} is gone. Call list_windows.", to_string(ref));
}

void Refs::forget(WindowId window) {
  for (const auto& [key, ref] : refs_[window]) places_.erase(ref.number);
  refs_.erase(window);
}

}  // namespace offstage
