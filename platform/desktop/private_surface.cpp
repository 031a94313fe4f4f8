#include <algorithm>

#include "platform/desktop/desktop.hpp"
#include "platform/desktop/private_display.hpp"
#include "platform/desktop/stage.hpp"
#include "platform/posix/wait.hpp"

namespace offstage::desktop {
namespace {

using namespace std::chrono_literals;

constexpr auto closing_limit = 3s;
constexpr auto server_limit = 2s;
/// An application may still be writing its files when its last window goes.
constexpr auto exit_limit = 1s;

class PrivateSurface final : public Surface {
 public:
  explicit PrivateSurface(posix::Backend backend) : backend_{std::move(backend)} {}
  ~PrivateSurface() override { discard(); }

  Result<Handles> attach(const Visit& visit, const Deadline& deadline) override {
    if (seat_ && !seat_->is_connected()) discard();
    if (seat_ && stage_) ENSURE(discard_if_broken(deadline));
    if (!seat_) {
      TRY(display_, PrivateDisplay::start(*backend_.spawner, visit.environment, deadline));
      launcher_ = std::make_shared<Launcher>(backend_.spawner, display_->folder() / "profiles");
      TRY(seat_, Seat::open(display_->environment_for({}).variables, false, deadline));
    }
    leave();
    stage_ = std::make_shared<Stage>();
    stage_->kind = SurfaceKind::private_;
    stage_->environment = display_->environment_for(visit.environment);
    stage_->settings = visit.settings;
    stage_->launcher = launcher_;
    stage_->seat = seat_;
    stage_->persons = visit.environment;
    TRY(Handles handles, open_handles(stage_, backend_, deadline));
    handles.lost = display_->breakage_test();
    return handles;
  }

  Remains release(const SessionId& /*session*/, Disposal disposal) override {
    leave();
    if (seat_ && seat_->is_connected() && disposal == Disposal::keep_unsaved) {
      if (!close_windows().value_or(!seat_->is_connected())) return Remains::unsaved_work;
      launcher_->await_exits(Deadline::after(exit_limit));
    }
    discard();
    return Remains::nothing;
  }

 private:
  /// Its windows may hold unsaved work, so a desktop that has lost a part is replaced only once it is empty.
  Result<> discard_if_broken(const Deadline& deadline) {
    if (!display_->breakage_test()()) return {};
    TRY(const auto stack, x11::top_levels(display_->x(), deadline.within(server_limit)));
    if (std::ranges::any_of(stack, [](const x11::TopLevel& window) { return !window.unmanaged; })) {
      return fail(
          ErrorCode::unavailable,
          "the private desktop's bus or window manager has ended. Save the work in its windows and quit "
          "them; open_app then starts a new desktop.");
    }
    discard();
    return {};
  }

  /// Whether they all closed. Dialogs are left alone, as closing one would answer its question.
  Result<bool> close_windows() {
    x11::Connection& x = display_->x();
    const Deadline limit = Deadline::after(closing_limit);
    const Deadline deadline = Deadline::after(closing_limit + server_limit);
    TRY(auto ids, x11::client_ids(x, deadline));
    TRY(const auto clients, x11::describe(x, ids, deadline));
    for (const x11::Client& client : clients) {
      if (client.owner == 0 || !client.modal)
        x11::send_protocol(x, client.id, "WM_DELETE_WINDOW", x11::server_time());
    }
    while (!ids.empty() && !limit.passed()) {
      ENSURE(posix::pause(5ms, limit));
      TRY(ids, x11::client_ids(x, deadline));
    }
    return ids.empty();
  }

  void leave() {
    if (stage_) std::exchange(stage_, {})->ended = true;
  }

  void discard() {
    leave();
    if (launcher_) launcher_->close();
    seat_.reset();
    display_.reset();
  }

  posix::Backend backend_;
  std::unique_ptr<PrivateDisplay> display_;
  std::shared_ptr<Launcher> launcher_;
  std::shared_ptr<Seat> seat_;
  std::shared_ptr<Stage> stage_;
};

}  // namespace

std::unique_ptr<Surface> make_private_surface(posix::Backend backend) {
  return std::make_unique<PrivateSurface>(std::move(backend));
}

}  // namespace offstage::desktop
