#include "actors/tracker/text_wait.hpp"

#include "actors/tracker/countdown.hpp"
#include "messages/text/text.hpp"

namespace offstage {

Result<> TextWait::note(const CallContext& context, const std::string& text) {
  TRY(noted_, look_for(context, text));
  return {};
}

Result<std::string> TextWait::wait(const CallContext& context, const tool::Wait& call, bool only_new) {
  if (!only_new) noted_.clear();
  // A text goes with its window.
  const auto unless_gone = [&call](const Error& error) -> Result<std::string> {
    if (call.gone && error.code == ErrorCode::no_window) return "";
    return tl::unexpected{error};
  };
  Countdown countdown{call.limit};
  for (bool first_look = true;; first_look = false) {
    const auto line = look_once(context, call);
    if (!line) return unless_gone(line.error());
    // What a later look finds may be newer than the last view, which the caller is about to be told.
    if (*line && !first_look) ENSURE(watcher_.observe(context));
    if (*line) return **line;
    if (countdown.over()) break;
    const auto waited = watcher_.idle(context, countdown.left());
    if (!waited) return unless_gone(waited.error());
    countdown.waited(*waited);
  }
  if (call.text.empty()) return "";
  return fail(ErrorCode::timeout, "{} did not {} within {:g} s{}. Read the window to see where things stand.",
              quote(call.text), call.gone ? "go" : "appear",
              std::chrono::duration<double>{call.limit}.count(),
              noted_.empty() ? "" : ", and where it stood before does not count");
}

Result<Sightings> TextWait::look_for(const CallContext& context, const std::string& text) const {
  TRY(const Tree tree, resolver_.read(context, {Extent::everything, {}, {text}}));
  return sightings(tree, text);
}

/// The line that ends the wait, if there is one yet.
Result<std::optional<std::string>> TextWait::look_once(const CallContext& context, const tool::Wait& call) {
  if (call.text.empty()) return std::nullopt;
  TRY(const Sightings seen, look_for(context, call.text));
  if (call.gone) return seen.empty() ? std::optional<std::string>{""} : std::nullopt;
  // A line that has gone counts as new if it comes back.
  std::erase_if(noted_, [&seen](const std::string& line) { return !seen.contains(line); });
  return new_sighting(noted_, seen);
}

}  // namespace offstage
