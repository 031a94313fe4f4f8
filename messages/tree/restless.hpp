#pragma once

#include <unordered_map>

#include "messages/model/deadline.hpp"
#include "messages/tree/diff.hpp"

namespace offstage {

/// Learns which of a window's elements change by themselves, as a clock does, so that they are not taken for
/// the effect of an action.
class Restless {
 public:
  /// Long enough for a clock that shows seconds to tick.
  static constexpr Duration watch_time{1150};

  explicit Restless(Clock::time_point first_seen) : first_seen_{first_seen} {}

  /// The elements that are known to change by themselves.
  const KeySet& keys() const { return keys_; }

  /// Takes in the difference between two reads with no action between them.
  void saw_idle(const Diff& diff, Clock::time_point now);

  /// Takes in the difference that followed an action at `sent`.
  void saw_action(const Diff& diff, Clock::time_point sent, Clock::time_point now);

  /// Whether all of a difference that followed an action at `sent` could have come by itself. If so, the
  /// window should be watched for `watch_time` more.
  bool in_doubt(const Diff& diff, Clock::time_point sent) const;

  /// Takes in such a watch. What changed `again` is restless, and the rest of `doubted` answers to input.
  void saw_watch(const Diff& doubted, const Diff& again, Clock::time_point now);

 private:
  struct LastChange {
    Clock::time_point time;
    bool idle = false;
  };

  bool may_be_unprompted(const Change& change, Clock::time_point sent) const;
  void note(const Diff& diff, LastChange last);

  Clock::time_point first_seen_;
  KeySet keys_;
  /// The elements that have been seen to answer to input.
  KeySet steady_;
  /// Only recent changes are kept.
  std::unordered_map<ElementKey, LastChange> last_changes_;
};

}  // namespace offstage
