#include "actors/capture/projector.hpp"

#include <algorithm>
#include <condition_variable>
#include <list>
#include <map>
#include <set>

#include "actors/support/limits.hpp"

namespace offstage {
namespace {

using namespace std::chrono_literals;

constexpr auto frame_time = 66ms;
/// How often a window that is still, or gives no pixels, is checked for a change of permission or state.
constexpr auto check_time = 1s;

bool has_gone(const Viewer& viewer) { return viewer.gone.stop_requested(); }

void sleep_until(Clock::time_point time, const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock{mutex};
  std::condition_variable_any{}.wait_until(lock, stop, time, [] { return false; });
}

/// One scene, shown to a set of viewers that can only shrink.
class Showing {
 public:
  Showing(SharedPorts ports, Scene scene, std::vector<Viewer> viewers)
      : ports_{std::move(ports)}, scene_{std::move(scene)}, viewers_{std::move(viewers)} {}

  void run(const std::stop_token& replaced) {
    while (!replaced.stop_requested()) {
      std::erase_if(viewers_, has_gone);
      if (viewers_.empty()) return;
      std::stop_source round;
      std::list<std::stop_callback<std::function<void()>>> alarms;
      const auto end_round = [&round] { round.request_stop(); };
      alarms.emplace_back(replaced, end_round);
      for (const Viewer& viewer : viewers_) alarms.emplace_back(viewer.gone, end_round);

      const Result<> filmed = film(round.get_token());
      if (filmed || round.stop_requested()) continue;
      const auto notice = std::make_shared<const Picture>(Picture{.notice = notice_for(filmed.error())});
      for (const int size : sizes()) send(size, notice);
      sleep_until(Clock::now() + check_time, round.get_token());
    }
  }

 private:
  static std::string notice_for(const Error& error) {
    if (error.code == ErrorCode::permission) return "Screen recording is off for your desktop";
    if (error.code == ErrorCode::no_window) return "The window has closed";
    if (error.code == ErrorCode::not_actionable) return "The window is minimised or on another workspace";
    return error.message;
  }

  std::set<int> sizes() const {
    std::set<int> wanted;
    for (const Viewer& viewer : viewers_) wanted.insert(viewer.size);
    return wanted;
  }

  Result<> check_permission() const {
    if (scene_.window.surface != SurfaceKind::desktop) return {};
    TRY(const SharedSettings settings, ports_->settings());
    if (settings->permissions.screen_recording) return {};
    return fail(ErrorCode::permission, "screen recording is off");
  }

  Result<> film(const std::stop_token& stop) {
    ENSURE(check_permission());
    const auto window = scene_.whole ? std::nullopt : std::optional{scene_.window.id};
    TRY(const auto camera,
        scene_.capture->open_camera(window, *sizes().rbegin(), Deadline::after(limits::answer, stop)));
    Picture picture;
    for (auto due = Clock::now(); !stop.stop_requested();) {
      TRY(const bool changed, camera->next(picture, check_time, Deadline::after(limits::answer, stop)));
      ENSURE(check_permission());
      if (!changed) continue;
      // Frames keep to their beat while the window changes, and a late one is not made up for.
      due = std::max(due, Clock::now() - frame_time / 2) + frame_time;
      for (const int size : sizes()) {
        TRY(Image jpeg, ports_->encode_frame(picture.image, size));
        send(size, std::make_shared<const Picture>(Picture{std::move(jpeg), picture.area}));
      }
      sleep_until(due, stop);
    }
    return {};
  }

  /// Windows often paint again what they already show.
  void send(int size, const std::shared_ptr<const Picture>& picture) {
    const auto last = std::exchange(sent_[size], picture);
    if (last && last->image.bytes == picture->image.bytes && last->area == picture->area &&
        last->notice == picture->notice) {
      return;
    }
    for (const Viewer& viewer : viewers_) {
      if (viewer.size == size) viewer.show(picture);
    }
  }

  SharedPorts ports_;
  Scene scene_;
  std::vector<Viewer> viewers_;
  std::map<int, std::shared_ptr<const Picture>> sent_;
};

}  // namespace

void Projector::add(Viewer viewer) {
  viewers_.push_back(std::move(viewer));
  restart();
}

void Projector::show(Scene scene) {
  if (scene_ && scene_->window.id == scene.window.id && scene_->whole == scene.whole) return;
  scene_ = std::move(scene);
  restart();
}

void Projector::restart() {
  std::erase_if(viewers_, has_gone);
  thread_.request_stop();
  if (viewers_.empty() || !scene_) return;
  // The new thread waits for the old, so that the actor need not.
  thread_ = std::jthread{[earlier = std::move(thread_),
                          showing = Showing{ports_, *scene_, viewers_}](const std::stop_token& stop) mutable {
    earlier = {};
    showing.run(stop);
  }};
}

}  // namespace offstage
