#pragma once

#include <QFileSystemWatcher>
#include <QSocketNotifier>

#include "apps/bar/preview.hpp"
#include "apps/bar/rack.hpp"
#include "apps/client/link.hpp"
#include "platform/ports/settings_source.hpp"
#include "platform/posix/places.hpp"

namespace offstage::bar {

/// Turns the daemon's events into cards and a preview, and the person's clicks into requests. It quits the
/// application when the daemon goes.
class Bar {
 public:
  /// `ready` is closed once the bar is someone to ask.
  Bar(client::Link link, Environment environment, posix::Fd ready);

 private:
  int send(Json request) { return link_.send(std::move(request)).value_or(0); }
  void receive();
  void on_event(const std::string& name, const Json& data);
  void on_session(const SessionFacts& session);
  void on_frame(const Json& frame);
  void read_settings();
  void resize(PreviewSize size, int dragged_width);
  void watch(const std::string& session);
  void refresh_preview();

  client::Link link_;
  Environment environment_;
  posix::Places places_;
  SettingsSource settings_source_;
  Settings::Preview settings_;
  int custom_width_;
  posix::Fd ready_;
  int status_request_ = 0;

  std::vector<SessionFacts> live_;
  std::vector<RequestFacts> requests_;
  /// The session that the preview is on, and whether it is open but for a request.
  std::string chosen_;
  bool open_ = false;
  /// The session and size of the frames that have been asked for, and that request.
  std::pair<std::string, int> watched_;
  int watch_request_ = 0;

  Controls controls_;
  Rack rack_{controls_};
  Preview preview_;
  QSocketNotifier notifier_;
  QFileSystemWatcher settings_watcher_;
};

}  // namespace offstage::bar
