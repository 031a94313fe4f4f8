#include "messages/tree/restless.hpp"

#include <algorithm>

#include "messages/tree/roles.hpp"

namespace offstage {
namespace {

/// An element that has kept still for this long is trusted again.
constexpr auto calm_time = 3 * Restless::watch_time;

std::string with_numbers_blanked(const Element& element) {
  std::string text;
  for (const char character : element.name + "\n" + element.value) {
    const bool digit = character >= '0' && character <= '9';
    if (!digit || !text.ends_with('0')) text += digit ? '0' : character;
  }
  return text;
}

/// Only a number has changed, in something that is there to be read.
bool looks_like_tick(const Element& before, const Element& after) {
  return !is_control(after) && before.states == after.states &&
         with_numbers_blanked(before) == with_numbers_blanked(after);
}

}  // namespace

void Restless::saw_idle(const Diff& diff, Clock::time_point now) {
  for (const Change& change : diff.changes) steady_.erase(change.element().key);
  note(diff, {now, true});
}

void Restless::saw_action(const Diff& diff, Clock::time_point sent, Clock::time_point now) {
  for (const Change& change : diff.changes) {
    if (change.after == nullptr) steady_.erase(change.before->key);
    if (change.before == nullptr || change.after == nullptr || may_be_unprompted(change, sent)) continue;
    if (looks_like_tick(*change.before, *change.after)) steady_.insert(change.after->key);
  }
  note(diff, {now, false});
}

bool Restless::in_doubt(const Diff& diff, Clock::time_point sent) const {
  return !diff.beyond_elements() && !diff.changes.empty() &&
         std::ranges::all_of(diff.changes,
                             [&](const Change& change) { return may_be_unprompted(change, sent); });
}

void Restless::saw_watch(const Diff& doubted, const Diff& again, Clock::time_point now) {
  for (const Change& change : doubted.changes) steady_.insert(change.element().key);
  for (const Change& change : again.changes) {
    if (steady_.erase(change.element().key) != 0) keys_.insert(change.element().key);
  }
  note(again, {now, true});
}

bool Restless::may_be_unprompted(const Change& change, Clock::time_point sent) const {
  if (change.before == nullptr || change.after == nullptr || steady_.contains(change.after->key))
    return false;
  const auto last = last_changes_.find(change.after->key);
  if (last != last_changes_.end() && last->second.idle && !is_control(*change.after)) return true;
  // A clock cannot have kept still for a whole watch.
  const auto still_since = last == last_changes_.end() ? first_seen_ : last->second.time;
  return sent - still_since <= watch_time && looks_like_tick(*change.before, *change.after);
}

void Restless::note(const Diff& diff, LastChange last) {
  for (const Change& change : diff.changes) {
    if (change.after != nullptr)
      last_changes_[change.after->key] = {last.time, last.idle && change.before != nullptr};
  }
  std::erase_if(last_changes_, [&](const auto& entry) { return last.time - entry.second.time > calm_time; });
  std::erase_if(keys_, [&](const ElementKey& key) { return !last_changes_.contains(key); });
}

}  // namespace offstage
