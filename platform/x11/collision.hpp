#pragma once

#include "platform/x11/connection.hpp"

namespace offstage::x11 {

/// What the grabs of one batch of pointer input took in. Holding the server does not hold back hardware, so a
/// press of the person's can be among it.
class Collision {
 public:
  /// Goes through the connection's events, so it is for just after the batch.
  static Result<Collision> find(Connection& x, const Deadline& deadline);

  /// The person's button was down throughout, and so the server dropped the batch's own presses of it.
  bool cancelled_presses() const { return button_ != 0 && !pressed_; }

  /// Presses the person's button again, where their pointer is.
  Result<> give_back(Connection& x, const Deadline& deadline) const;

 private:
  void notice(const xcb_generic_event_t& event);

  /// Theirs, as the device numbers it; 0 for none.
  std::uint8_t button_ = 0;
  std::uint8_t device_ = 0;
  bool announced_ = false;
  /// A press reached the batch's window.
  bool pressed_ = false;
};

}  // namespace offstage::x11
