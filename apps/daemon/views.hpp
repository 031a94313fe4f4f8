#pragma once

#include <mutex>

#include "apps/console/console.hpp"
#include "platform/ports/settings_source.hpp"
#include "platform/posix/backend.hpp"
#include "platform/store/own_registry.hpp"

namespace offstage::daemon {

/// Keeps the person's two views running: the console, and the bar where there is a display. It is used from
/// several threads.
class Views {
 public:
  Views(posix::Backend backend, SettingsSource settings, std::shared_ptr<store::OwnRegistry> own);

  /// With its token. The console moves first if its port has been changed in the settings.
  Result<std::string> console_address();

  /// Starts the bar on a client's display, unless it runs already, is switched off or has just failed there.
  void offer_bar(const Environment& environment);

  /// Waits for a bar that is starting, so that a session's first request finds someone to ask.
  void await_bar();

  /// Starts the bar whatever the settings say, and waits for it.
  Result<> require_bar(const Environment& environment);

 private:
  SharedSettings settings() const;
  Result<> start_bar(const Environment& environment);

  posix::Backend backend_;
  SettingsSource settings_;
  std::shared_ptr<store::OwnRegistry> own_;

  std::mutex console_mutex_;
  store::OwnRegistry::Reservation port_;
  std::unique_ptr<console::Console> console_;

  std::mutex bar_mutex_;
  std::optional<posix::Process> bar_;
  /// The bar closes the other end when it has subscribed.
  std::shared_ptr<posix::Fd> bar_ready_;
  std::string bar_display_;
  Clock::time_point bar_started_;
};

}  // namespace offstage::daemon
