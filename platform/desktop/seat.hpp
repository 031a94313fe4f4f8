#pragma once

#include <mutex>

#include "platform/desktop/guarded.hpp"
#include "platform/desktop/lookout.hpp"
#include "platform/x11/spare_keys.hpp"

namespace offstage::desktop {

/// A display's pointer and keyboard, which all its sessions share and take turns with. One that has not been
/// opened stands for a Wayland desktop with no X server, where there are no turns to take.
class Seat {
 public:
  /// `shared` says that a person uses the display. It then has a lookout and a guardian.
  static Result<std::shared_ptr<Seat>> open(const Variables& variables, bool shared,
                                            const Deadline& deadline);

  /// The use of the connection on which batches are sent.
  struct Turn {
    std::unique_lock<std::timed_mutex> lock;
    x11::Connection* x = nullptr;
  };

  Result<Turn> take_turn(const Deadline& deadline);

  /// Lends the spare keys while `use` runs, to one session at a time. They are taken back even if the daemon
  /// dies.
  Result<> with_spare_keys(const x11::SpareKeys& keys, const std::function<Result<>()>& use,
                           const Deadline& deadline);

  /// On a display with no person, they have always been away.
  Presence presence() const;

  /// See `Doorkeeper`.
  void claim(int pid) const;
  bool take_closed_menu(int pid) const;

  /// See `Lookout::note_choice`.
  void note_choice() const {
    if (lookout_) lookout_->note_choice();
  }

  bool is_connected();

 private:
  std::timed_mutex mutex_;
  std::timed_mutex spare_keys_mutex_;
  std::unique_ptr<x11::Connection> x_;
  std::optional<ConnectionGuardian> guardian_;
  std::unique_ptr<Lookout> lookout_;
};

}  // namespace offstage::desktop
