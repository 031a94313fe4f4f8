#include "platform/desktop/exec_desktop.hpp"

#include "platform/desktop/private_display.hpp"
#include "platform/desktop/stage.hpp"

namespace offstage::desktop {

struct ExecDesktop::Shared {
  posix::Backend backend;
  std::mutex mutex;
  std::unique_ptr<PrivateDisplay> display;
  std::shared_ptr<Seat> seat;
};

namespace {

/// The programs belong to whoever ran them, so a session that ends leaves them as they are.
class ExecSurface final : public Surface {
 public:
  explicit ExecSurface(std::shared_ptr<ExecDesktop::Shared> shared) : shared_{std::move(shared)} {}
  ~ExecSurface() override {
    for (const auto& [session, stage] : stages_) stage->ended = true;
  }

  Result<Handles> attach(const Visit& visit, const Deadline& deadline) override {
    const std::scoped_lock lock{shared_->mutex};
    if (!shared_->seat) return fail(ErrorCode::no_window, "no program has been run with offstage exec");
    const auto stage = stages_[visit.session] = std::make_shared<Stage>();
    stage->kind = SurfaceKind::exec;
    stage->environment = shared_->display->environment_for(visit.environment);
    stage->settings = visit.settings;
    stage->launcher = std::make_shared<Launcher>();
    stage->seat = shared_->seat;
    return open_handles(stage, shared_->backend, deadline);
  }

  Remains release(const SessionId& session, Disposal /*disposal*/) override {
    if (const auto visit = stages_.extract(session)) visit.mapped()->ended = true;
    return Remains::nothing;
  }

 private:
  std::shared_ptr<ExecDesktop::Shared> shared_;
  std::map<SessionId, std::shared_ptr<Stage>> stages_;
};

}  // namespace

ExecDesktop::ExecDesktop(posix::Backend backend) : shared_{std::make_shared<Shared>()} {
  shared_->backend = std::move(backend);
}

Result<Environment> ExecDesktop::environment_for(const Environment& persons, const Deadline& deadline) const {
  auto& [backend, mutex, display, seat] = *shared_;
  const std::scoped_lock lock{mutex};
  if (!seat || !seat->is_connected()) {
    seat.reset();
    TRY(display, PrivateDisplay::start(*backend.spawner, persons, deadline));
    TRY(seat, Seat::open(display->environment_for({}).variables, false, deadline));
  }
  Environment environment = display->environment_for(persons);
  ask_for_trees(environment.variables);
  return environment;
}

std::unique_ptr<Surface> ExecDesktop::make_surface() const { return std::make_unique<ExecSurface>(shared_); }

}  // namespace offstage::desktop
