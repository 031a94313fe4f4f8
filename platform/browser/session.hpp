#pragma once

#include "platform/browser/page.hpp"

namespace offstage::browser {

/// The running browsers: one for each profile in use, and one for all throwaway contexts. Each lasts as long
/// as a session holds it.
class Pool {
 public:
  explicit Pool(posix::Backend backend) : backend_{std::move(backend)} {}

  const posix::Backend& backend() const { return backend_; }
  Result<std::shared_ptr<Chromium>> get(const Launch& launch, const Deadline& deadline);

 private:
  posix::Backend backend_;
  std::timed_mutex mutex_;
  std::map<std::pair<std::string, std::string>, std::weak_ptr<Chromium>> running_;
};

/// One session's share of the browser, which its three handles have in common.
class Session {
 public:
  Session(std::shared_ptr<Pool> pool, Visit visit) : pool_{std::move(pool)}, visit_{std::move(visit)} {}

  /// Null until the first tab is opened.
  std::shared_ptr<Tabs> tabs() const;
  Result<Page> page(WindowId window, const Deadline& deadline) const;

  /// Opens a tab and waits for its page. Nothing if the address was a download.
  Result<std::optional<WindowId>> open(const std::string& url, const Deadline& deadline);

  Result<std::vector<std::string>> evidence(EvidenceKind kind, const Deadline& deadline);

  /// Whether the settings keep tabs that the session has.
  bool keeps_tabs() const;

  /// Closes the tabs. Whoever drops the browser that this gives may have to wait for it to quit.
  std::shared_ptr<Chromium> end();

 private:
  Result<> connect(const Deadline& deadline);
  /// Downloads, and evidence in a folder of its own.
  posix::Path folder() const;
  Result<std::string> keep_file(std::string_view name, std::string_view content) const;
  Result<std::vector<std::string>> toggle_trace(const Deadline& deadline);

  std::shared_ptr<Pool> pool_;
  Visit visit_;
  mutable std::mutex mutex_;
  bool ended_ = false;
  std::shared_ptr<Chromium> chromium_;
  std::shared_ptr<Tabs> tabs_;
  std::shared_ptr<void> trace_token_;
  int traces_ = 0;
};

}  // namespace offstage::browser
