#include "platform/browser/screencast.hpp"

#include <atomic>

#include "platform/image/codec.hpp"
#include "platform/posix/wait.hpp"

namespace offstage::browser {
namespace {

using namespace std::chrono_literals;

constexpr int jpeg_quality = 80;
/// With more frames than this unanswered, the browser may be dropping them.
constexpr int most_unanswered = 1;
/// A page that is still moving paints again within this.
constexpr auto paint_time = 40ms;

/// The browser would send sixty frames a second, down the pipe that actions use. Answering one frame for each
/// that is taken holds it to the viewers' pace.
class Screencast final : public Camera {
 public:
  Screencast(std::shared_ptr<Tabs> tabs, WindowId window, int size)
      : tabs_{std::move(tabs)}, window_{window}, size_{size} {}
  ~Screencast() override {
    std::ignore = page({}).with([this](Tab& tab) { send(tab, "Page.stopScreencast"); });
  }

  Result<> restart() {
    refused_ = std::make_shared<std::atomic<bool>>(false);
    return page({}).with([this](Tab& tab) {
      tab.cast = {};
      send(tab, "Page.stopScreencast");
      send(tab, "Page.startScreencast",
           {{"format", "jpeg"}, {"quality", jpeg_quality}, {"maxWidth", size_}, {"maxHeight", size_}},
           [refused = refused_](const Result<Json>& reply) { *refused = !reply; });
    });
  }

  Result<bool> next(Picture& picture, Duration patience, const Deadline& deadline) override {
    const auto has_frame = [](Tab& tab) { return !tab.cast.frame.empty(); };
    TRY(const bool behind, page(deadline).with([this](Tab& tab) {
      if (tab.cast.unanswered <= most_unanswered) return false;
      tab.cast.frame.clear();
      answer(tab);
      return true;
    }));
    if (behind) {
      TRY(const bool moving, page(deadline.within(paint_time)).await(has_frame));
      // The page's last paint may be among the dropped, and a screencast that starts sends it.
      if (!moving) ENSURE(restart());
    }
    TRY(const bool painted,
        page(deadline.within(patience)).await([&](Tab& tab) { return has_frame(tab) || *refused_; }));
    if (*refused_) {
      ENSURE(posix::pause(paint_time, deadline));
      ENSURE(restart());
      return false;
    }
    if (!painted) return false;
    TRY(const std::string frame, page(deadline).with([&](Tab& tab) {
      if (tab.cast.unanswered <= most_unanswered) answer(tab);
      picture.area = {0, 0, tab.window.bounds.width, tab.window.bounds.height};
      return std::exchange(tab.cast.frame, {});
    }));
    picture.image = {.format = ImageFormat::jpeg, .bytes = image::from_base64(frame)};
    return true;
  }

 private:
  Page page(Deadline deadline) const { return {tabs_, window_, std::move(deadline)}; }

  void send(const Tab& tab, std::string method, Json params = Json::object(),
            Connection::OnReply on_reply = {}) const {
    tabs_->connection->send({std::move(method), std::move(params), tab.channel}, std::move(on_reply));
  }

  void answer(Tab& tab) const {
    --tab.cast.unanswered;
    send(tab, "Page.screencastFrameAck", {{"sessionId", tab.cast.number}});
  }

  std::shared_ptr<Tabs> tabs_;
  WindowId window_;
  int size_;
  /// The last start failed, as it does while a tab is between two documents. No frame comes until another.
  std::shared_ptr<std::atomic<bool>> refused_;
};

}  // namespace

Result<std::unique_ptr<Camera>> open_screencast(const Session& session, WindowId window, int size,
                                                const Deadline& deadline) {
  ENSURE(session.page(window, deadline));
  auto camera = std::make_unique<Screencast>(session.tabs(), window, size);
  ENSURE(camera->restart());
  return camera;
}

}  // namespace offstage::browser
