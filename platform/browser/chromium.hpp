#pragma once

#include <memory>
#include <vector>

#include "messages/model/window.hpp"
#include "platform/browser/connection.hpp"
#include "platform/posix/backend.hpp"
#include "platform/posix/browsers.hpp"

namespace offstage::browser {

using posix::Showing;

/// Hears, on the pipe's thread, of one session's tabs and of the browser as a whole.
class Listener {
 public:
  virtual ~Listener() = default;

  /// Whether a new tab belongs to this session.
  virtual bool owns(const Json& target_info) = 0;
  virtual void hear(const Event& event) = 0;
};

struct Launch {
  Environment environment;
  /// `browser.executable`
  std::string executable;
  /// Empty for a browser that keeps nothing.
  std::string profile;
  Showing showing = Showing::headless;
};

/// One browser process. Destroying this ends it.
class Chromium {
 public:
  static Result<std::shared_ptr<Chromium>> start(const posix::Backend& backend, const Launch& launch,
                                                 const Deadline& deadline);
  ~Chromium();

  const std::shared_ptr<Connection>& connection() const { return connection_; }
  const posix::Process& process() const { return *process_; }
  App app() const { return {.name = "Browser", .program = program_}; }

  /// Downloads arrive here, named by their ids.
  posix::Path incoming() const { return scratch_->path() / "incoming"; }

  /// Counts the tabs of all its sessions.
  const std::shared_ptr<std::uint64_t>& window_numbers() const { return window_numbers_; }

  /// Lets a new browser have the profile of one that crashed.
  void free_profile() const;

  void add_listener(const std::shared_ptr<Listener>& listener);

  /// Opens an empty tab, which `listener` has heard of by the time its target id is returned.
  Result<std::string> open_tab(const std::shared_ptr<Listener>& listener, const std::string& context,
                               const Deadline& deadline);

  /// A profile's browser forgets the cookies that have no expiry, which many a sign-in rests on, so they are
  /// kept beside it.
  Result<> save_cookies(const Deadline& deadline) const;

  /// The browser makes one trace at a time; whoever holds the token may make it. Null if it is taken.
  std::shared_ptr<void> take_trace_token();

 private:
  Result<> prepare_folder(const posix::Backend& backend, const Launch& launch, const Deadline& deadline);
  Result<> run(const posix::Backend& backend, const Launch& launch, const Deadline& deadline);
  Result<> restore_cookies(const Deadline& deadline) const;
  std::vector<std::shared_ptr<Listener>> listeners();
  void route(const Event& event);
  void adopt(const std::shared_ptr<Listener>& listener, const Event& attachment);

  std::string program_;
  posix::Path profile_;
  posix::Fd profile_lock_;
  std::optional<posix::TempFolder> scratch_;
  std::optional<posix::Process> process_;
  std::shared_ptr<Connection> connection_;
  bool ready_ = false;

  std::mutex mutex_;
  std::vector<std::weak_ptr<Listener>> listeners_;
  std::weak_ptr<void> trace_token_;

  // Only the pipe's thread touches these.
  std::shared_ptr<std::uint64_t> window_numbers_ = std::make_shared<std::uint64_t>();
  std::map<std::string, std::weak_ptr<Listener>> by_channel_;
  /// A tab attaches before the command that made it is answered.
  std::map<std::string, Event> unclaimed_;
};

}  // namespace offstage::browser
