#include "platform/desktop/camera.hpp"

#include <xcb/damage.h>

#include "platform/image/codec.hpp"
#include "platform/x11/pixels.hpp"
#include "platform/x11/watch.hpp"

namespace offstage::desktop {
namespace {

/// A view of the whole display leaves at least this much room for menus.
constexpr Rect least_area{0, 0, 1024, 640};

class WindowCamera final : public Camera {
 public:
  WindowCamera(std::unique_ptr<x11::Connection> x, WindowId window, int size)
      : x_{std::move(x)}, window_{static_cast<xcb_window_t>(window.number)}, pid_{window.pid}, size_{size} {}

  Result<bool> next(Picture& picture, Duration patience, const Deadline& deadline) override {
    if (frame_ != 0) {
      TRY(const bool changed, watch_.await_change(window_, deadline.within(patience)));
      if (!changed) return false;
    }
    // What is painted from here on belongs to the next frame.
    ENSURE(watch_.reset(window_, deadline));
    TRY(const auto found, x11::describe(*x_, {&window_, 1}, deadline));
    if (found.empty() || found.front().pid != pid_)
      return fail(ErrorCode::no_window, "the window has closed");
    const x11::Client& client = found.front();
    if (frame_ == 0) {
      TRY(frame_, watch_.follow(client, deadline));
    }
    TRY(const auto view, pixels_.view_window(client, frame_, deadline));
    picture.area = {0, 0, view.width, view.height};
    image::shrink(view.bytes, view.width, picture.area, size_, picture.image);
    return true;
  }

 private:
  std::unique_ptr<x11::Connection> x_;
  xcb_window_t window_;
  int pid_;
  int size_;
  xcb_window_t frame_ = 0;
  x11::Watch watch_{*x_};
  x11::Pixels pixels_{*x_};
};

/// Shows the part of a display that its windows take up.
class ScreenCamera final : public Camera {
 public:
  ScreenCamera(std::unique_ptr<x11::Connection> x, int size)
      : x_{std::move(x)}, size_{size}, damage_{xcb_generate_id(x_->get())} {
    x_->on_event = [this](const xcb_generic_event_t& /*damage*/) { drew_ = true; };
    xcb_damage_create(x_->get(), damage_, x_->root(), XCB_DAMAGE_REPORT_LEVEL_NON_EMPTY);
  }

  Result<bool> next(Picture& picture, Duration patience, const Deadline& deadline) override {
    TRY(const bool changed, x_->wait_until([this] { return drew_; }, deadline.within(patience)));
    if (!changed) return false;
    drew_ = false;
    xcb_damage_subtract(x_->get(), damage_, XCB_NONE, XCB_NONE);
    TRY(const auto stack, x11::top_levels(*x_, deadline));
    TRY(const auto view, pixels_.view_screen(deadline));
    picture.area = area_of(stack, {0, 0, view.width, view.height});
    image::shrink(view.bytes, view.width, picture.area, size_, picture.image);
    return true;
  }

 private:
  static Rect area_of(const std::vector<x11::TopLevel>& stack, Rect screen) {
    std::optional<Rect> used;
    for (const x11::TopLevel& window : stack) {
      const Rect box = window.bounds.intersection(screen);
      if (window.unmanaged || box.empty()) continue;
      const Rect was = used.value_or(box);
      const Point corner{std::min(was.x, box.x), std::min(was.y, box.y)};
      used = {corner.x, corner.y, std::max(was.x + was.width, box.x + box.width) - corner.x,
              std::max(was.y + was.height, box.y + box.height) - corner.y};
    }
    const Rect area = used.value_or(screen);
    const int width = std::min(screen.width, std::max(area.width, least_area.width));
    const int height = std::min(screen.height, std::max(area.height, least_area.height));
    return {std::clamp(area.centre().x - width / 2, 0, screen.width - width),
            std::clamp(area.centre().y - height / 2, 0, screen.height - height), width, height};
  }

  std::unique_ptr<x11::Connection> x_;
  int size_;
  std::uint32_t damage_;
  bool drew_ = true;
  x11::Pixels pixels_{*x_};
};

}  // namespace

Result<std::unique_ptr<Camera>> open_camera(const Stage& stage, std::optional<WindowId> window, int size,
                                            const Deadline& deadline) {
  if (stage.ended) return fail(ErrorCode::stopped, "the session has left this desktop");
  TRY(auto x, x11::Connection::open(stage.environment.variables, deadline));
  if (window) return std::make_unique<WindowCamera>(std::move(x), *window, size);
  return std::make_unique<ScreenCamera>(std::move(x), size);
}

}  // namespace offstage::desktop
