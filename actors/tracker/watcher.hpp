#pragma once

#include <map>
#include <memory>
#include <set>

#include "actors/tracker/windows.hpp"
#include "messages/tree/restless.hpp"

namespace offstage {

/// Reads the current window's view again and again, and works out what changed and what the caller has yet to
/// be told.
class Watcher {
 public:
  using SharedTree = std::shared_ptr<const Tree>;

  Watcher(Windows& windows, Refs& refs) : windows_{windows}, refs_{refs} {}

  /// Reads the view with no action in flight, and notes windows that have come and gone.
  Result<SharedTree> observe(const CallContext& context);

  /// The same before a step that follows another. A view that has only just settled is not read again.
  Result<SharedTree> observe_next(const CallContext& context);

  /// The caller has been shown the latest view whole. Gives the news that the view does not hold.
  std::string mark_told();

  /// True if the action changed something.
  Result<bool> settle(const CallContext& context, const Intent& intent, const Delivery& delivery);

  /// Waits for activity, follows a window that opens or closes, and reads the view. Gives how long it counts
  /// as having waited.
  Result<Duration> idle(const CallContext& context, Duration at_most);

  /// The current window's last view; unset if it has none.
  SharedTree latest() const;

  Report take_report();

 private:
  struct Watched {
    SharedTree latest;
    /// The view as the caller knows it; unset if it has not been shown.
    SharedTree told;
    Restless restless;
  };

  enum class Follow : std::uint8_t { no, yes };

  const Watched& watched() const { return watched_.at(windows_.current()->id); }
  Watched& watched() { return watched_.at(windows_.current()->id); }
  Reader& reader() const { return windows_.reader(windows_.current()->surface); }

  Result<SharedTree> read_view(const CallContext& context);
  Result<SharedTree> read_idle(const CallContext& context);
  Result<Activity> await_activity(const CallContext& context, Clock::duration patience);
  Result<> enter(const CallContext& context, const Window& window);
  Result<bool> take_in_windows(const CallContext& context, Follow follow);
  bool take_in_notices(SurfaceKind surface);
  Result<bool> await_closing(const CallContext& context, WindowId window);
  Result<bool> await_effect(const CallContext& context, Verb verb);

  Windows& windows_;
  Refs& refs_;
  std::map<WindowId, Watched> watched_;
  /// Which window was read last, and when that read ended.
  std::pair<WindowId, Clock::time_point> last_read_;
  /// Lines about windows and notices that the caller has not been given.
  std::string news_;
};

}  // namespace offstage
