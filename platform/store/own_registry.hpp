#pragma once

#include <memory>
#include <mutex>

#include "platform/ports/settings_source.hpp"
#include "platform/posix/places.hpp"

namespace offstage::store {

/// Keeps `Settings::own` up to date. It is used from several threads.
class OwnRegistry : public std::enable_shared_from_this<OwnRegistry> {
 public:
  /// Holds for as long as a copy of it lives.
  using Reservation = std::shared_ptr<void>;

  explicit OwnRegistry(const posix::Places& places);

  /// The same settings, with Offstage's own parts as they are at each call.
  SettingsSource added_to(SettingsSource source);

  /// Keeps agents from a port at which the daemon listens.
  [[nodiscard]] Reservation reserve_port(int port) { return reserve(&OwnParts::ports, port); }

  /// Keeps agents from the windows of a process.
  [[nodiscard]] Reservation reserve_process(int pid) { return reserve(&OwnParts::pids, pid); }

 private:
  Reservation reserve(std::vector<int> OwnParts::* list, int number);

  std::mutex mutex_;
  OwnParts own_;
  /// The latest settings, as they came and with `own_` added.
  SharedSettings plain_;
  SharedSettings whole_;
};

}  // namespace offstage::store
