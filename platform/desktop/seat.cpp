#include "platform/desktop/seat.hpp"

#include <poll.h>

namespace offstage::desktop {
namespace {

using namespace std::chrono_literals;

constexpr auto server_limit = 2s;

Result<std::unique_lock<std::timed_mutex>> acquire(std::timed_mutex& mutex, const Deadline& deadline) {
  std::unique_lock lock{mutex, std::defer_lock};
  while (!lock.try_lock_for(10ms)) {
    ENSURE(deadline.not_stopped());
    if (deadline.passed()) return fail(ErrorCode::busy, "another session is using the keyboard; try again");
  }
  ENSURE(deadline.not_stopped());
  return lock;
}

}  // namespace

Result<std::shared_ptr<Seat>> Seat::open(const Variables& variables, bool shared, const Deadline& deadline) {
  auto seat = std::make_shared<Seat>();
  TRY(seat->x_, x11::Connection::open(variables, deadline));
  if (!shared) return seat;
  TRY(seat->guardian_, ConnectionGuardian::start(seat->x_->fd()));
  TRY(auto watcher, x11::Connection::open(variables, deadline));
  seat->lookout_ = std::make_unique<Lookout>(std::move(watcher));
  return seat;
}

Result<Seat::Turn> Seat::take_turn(const Deadline& deadline) {
  TRY(auto lock, acquire(mutex_, deadline));
  x_->dispatch();
  return Turn{std::move(lock), x_.get()};
}

Result<> Seat::with_spare_keys(const x11::SpareKeys& keys, const std::function<Result<>()>& use,
                               const Deadline& deadline) {
  TRY(const auto loan, acquire(spare_keys_mutex_, deadline));
  const auto change_map = [&](void (x11::SpareKeys::*change)(x11::Connection&) const) {
    const std::scoped_lock lock{mutex_};
    (keys.*change)(*x_);
    return x_->sync(Deadline::after(server_limit));
  };
  if (guardian_) guardian_->entrust(keys.undoing());
  const Result<> outcome = change_map(&x11::SpareKeys::lend).and_then(use);
  if (change_map(&x11::SpareKeys::take_back) && guardian_) guardian_->entrust({});
  return outcome;
}

Presence Seat::presence() const { return lookout_ ? lookout_->presence() : Presence{.watched_since = {}}; }

void Seat::claim(int pid) const {
  if (lookout_) lookout_->doorkeeper().claim(pid);
}

bool Seat::take_closed_menu(int pid) const {
  return lookout_ && lookout_->doorkeeper().take_closed_menu(pid);
}

bool Seat::is_connected() {
  if (!x_) return true;
  pollfd hang_up{x_->fd(), POLLRDHUP, 0};
  return ::poll(&hang_up, 1, 0) == 0;
}

}  // namespace offstage::desktop
