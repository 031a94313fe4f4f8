#include "messages/agent/budget.hpp"

#include <utility>

namespace offstage::agent {
namespace {

bool pauses(SessionState state) { return state == SessionState::queued || state == SessionState::taken_over; }

}  // namespace

void Budget::enter(SessionState state, Clock::time_point now) {
  charge(now);
  state_ = state;
}

void Budget::set_thinking(bool thinking, Clock::time_point now) {
  charge(now);
  thinking_ = thinking;
}

std::optional<Clock::duration> Budget::left(Clock::time_point now) {
  charge(now);
  if (pauses(state_)) return std::nullopt;
  const Clock::duration in_all = limits_.total - total();
  if (state_ == SessionState::waiting_approval) return in_all;
  return std::min<Clock::duration>(in_all, limits_.active - active());
}

std::optional<std::string> Budget::exceeded(Clock::time_point now) {
  charge(now);
  if (active() >= limits_.active)
    return fmt::format("it reached its limit of {} s of active work", limits_.active.count());
  if (total() >= limits_.total)
    return fmt::format("it reached its limit of {} s in all", limits_.total.count());
  return std::nullopt;
}

void Budget::report(TaskCost& cost, Clock::time_point now) {
  charge(now);
  cost.model = std::chrono::round<Duration>(model_);
  cost.offstage = std::chrono::round<Duration>(offstage_);
  cost.waiting = std::chrono::round<Duration>(approvals_ + paused_);
}

void Budget::charge(Clock::time_point now) {
  const Clock::duration passed = now - std::exchange(since_, now);
  if (pauses(state_)) {
    paused_ += passed;
  } else if (state_ == SessionState::waiting_approval) {
    approvals_ += passed;
  } else {
    (thinking_ ? model_ : offstage_) += passed;
  }
}

}  // namespace offstage::agent
