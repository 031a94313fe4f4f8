#pragma once

#include <algorithm>
#include <map>
#include <string>

#include "messages/model/deadline.hpp"

namespace offstage::browser {

/// What an action has started in the browser and is still waited for: loads, requests, new tabs, downloads.
/// Each has a limit, as a long poll or a stream never ends.
class Work {
 public:
  /// An input is about to be sent.
  void arm() {
    armed_ = true;
    input_at_ = Clock::now();
    pending_.clear();
    repeats_.clear();
  }

  void disarm() {
    armed_ = false;
    pending_.clear();
  }

  bool armed() const { return armed_; }
  Clock::duration since_input() const { return Clock::now() - input_at_; }

  /// Whether something that has just begun is the action's doing, and not the page's routine. Things of one
  /// `kind` are routine if they also begin with no action in flight, or begin again and again.
  bool is_caused(const std::string& kind) {
    const auto now = Clock::now();
    std::erase_if(routine_, [now](const auto& known) { return now - known.second > routine_memory; });
    if (armed_ && !routine_.contains(kind) && ++repeats_[kind] <= most_repeats) return true;
    routine_[kind] = now;
    return false;
  }

  bool is_routine(const std::string& kind) const { return routine_.contains(kind); }

  void begin(const std::string& id, Clock::duration limit) {
    if (!armed_) return;
    pending_[id] = Clock::now() + limit;
    ++begun_;
  }

  /// Gives what is waited for a new limit.
  void allow(const std::string& id, Clock::duration limit) {
    if (pending_.contains(id)) pending_[id] = Clock::now() + limit;
  }

  void end(const std::string& id) { pending_.erase(id); }

  /// When the last limit runs out; in the past if nothing is waited for.
  Clock::time_point busy_until() const {
    Clock::time_point until;
    for (const auto& [id, limit] : pending_) until = std::max(until, limit);
    return until;
  }

  int begun() const { return begun_; }

 private:
  static constexpr int most_repeats = 3;
  static constexpr std::chrono::seconds routine_memory{3};

  bool armed_ = false;
  int begun_ = 0;
  Clock::time_point input_at_;
  std::map<std::string, Clock::time_point> pending_;
  std::map<std::string, int> repeats_;
  std::map<std::string, Clock::time_point> routine_;
};

}  // namespace offstage::browser
