#pragma once

#include <QTimer>
#include <list>
#include <span>

#include "apps/bar/card.hpp"

namespace offstage::bar {

/// The stack of cards at the screen's right edge, which tucks away behind a small tab.
class Rack {
 public:
  explicit Rack(const Controls& controls);

  void show_session(const SessionFacts& session);
  void remove(const std::string& session);
  void show_requests(std::span<const RequestFacts> requests);
  void set_enabled(bool enabled);

 private:
  void come_out();
  void tick();
  void arrange();

  const Controls& controls_;
  std::list<Card> cards_;
  Panel tab_{"Offstage tab"};
  /// Runs while there are cards. A window that sensed the edge would take clicks from scroll bars there.
  QTimer ticker_;
  Clock::time_point out_until_;
  /// XWayland knows where the pointer is only while it is over an X window.
  bool sees_pointer_ = qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY");
  bool enabled_ = false;
};

}  // namespace offstage::bar
