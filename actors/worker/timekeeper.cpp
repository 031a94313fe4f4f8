#include "actors/worker/timekeeper.hpp"

namespace offstage {

void Timekeeper::on_state(SessionState state) {
  if (std::exchange(state_, state) == state) return;
  budget_.enter(state, now());
  if (state == SessionState::taken_over) {
    was_taken_over_ = true;
    return;
  }
  // A check that an earlier state asked for finds time left, and does nothing.
  if (const auto left = budget_.left(now())) {
    self_->delayed_send(caf::actor_cast<WorkerActor>(self_),
                        std::max(Duration{1}, std::chrono::ceil<Duration>(*left)), msg::CheckTime{});
  }
  wake();
}

void Timekeeper::check_time() {
  if (auto limit = budget_.exceeded(now())) cut_short({SessionState::needs_attention, std::move(*limit)});
}

void Timekeeper::cut_short(Ending ending) {
  if (!cut_) cut_ = std::move(ending);
  cancel_.request_stop();
  wake();
}

void Timekeeper::wake() {
  if (waiting_) std::exchange(waiting_, {}).resume();
}

}  // namespace offstage
