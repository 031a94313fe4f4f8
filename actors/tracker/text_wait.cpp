#include "actors/tracker/text_wait.hpp"

#include "messages/text/fold.hpp"
#include "messages/text/text.hpp"

namespace offstage {

Result<> TextWait::note(const CallContext& context, const std::string& text) {
  noted_ = 0;
  if (!windows_.current()) return {};
  const auto seen = sightings(context, text);
  if (!seen && seen.error().code != ErrorCode::no_window) return failure(seen);
  noted_ = seen.value_or(0);
  return {};
}

Result<> TextWait::wait(const CallContext& context, const tool::Wait& call, bool only_new) {
  if (!only_new) noted_ = 0;
  for (Duration left = call.limit;;) {
    if (!call.text.empty()) {
      const auto seen = sightings(context, call.text);
      if (!seen && call.gone && seen.error().code == ErrorCode::no_window) return {};
      if (!seen) return failure(seen);
      if (call.gone ? *seen == 0 : *seen > noted_)
        return watcher_.idle(context, {}).map([](Duration /*waited*/) {});
    }
    if (left <= Duration{}) break;
    const auto waited = watcher_.idle(context, left);
    if (!waited && call.gone && waited.error().code == ErrorCode::no_window) return {};
    if (!waited) return failure(waited);
    left -= *waited;
  }
  if (call.text.empty()) return {};
  return fail(ErrorCode::timeout, "{} did not {} within {:g} s{}. Read the window to see where things stand.",
              quote(call.text), call.gone ? "go" : "appear",
              std::chrono::duration<double>{call.limit}.count(),
              noted_ == 0 ? "" : ", and where it stood before does not count");
}

Result<int> TextWait::sightings(const CallContext& context, const std::string& text) const {
  TRY(const Tree tree, resolver_.read(context, {Extent::everything, {}, {text}}));
  const std::string folded = fold(text);
  int seen = 0;
  const auto look_at = [&](const std::string& words) {
    const std::string haystack = fold(words);
    for (auto at = haystack.find(folded); at != std::string::npos && !folded.empty();
         at = haystack.find(folded, at + 1)) {
      ++seen;
    }
  };
  look_at(tree.window.title);
  for (const Element& element : tree.elements) {
    if (element.is(State::closed)) continue;
    look_at(element.name);
    look_at(element.value);
  }
  return seen;
}

}  // namespace offstage
