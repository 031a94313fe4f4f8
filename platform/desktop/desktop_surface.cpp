#include "platform/desktop/desktop.hpp"
#include "platform/desktop/input.hpp"
#include "platform/desktop/reader.hpp"

namespace offstage::desktop {
namespace {

class DesktopSurface final : public Surface {
 public:
  ~DesktopSurface() override {
    for (const auto& [session, stage] : stages_) stage->ended = true;
  }

  Result<Handles> attach(const Visit& visit, const Deadline& deadline) override {
    const auto stage = std::make_shared<Stage>();
    stage->environment = visit.environment;
    stage->settings = visit.settings;
    stage->launcher = std::make_shared<Launcher>();
    // Connecting first proves that this visit may use the display, before it shares another's seat.
    TRY(Handles handles, open_handles(stage, deadline));
    std::weak_ptr<Seat>& shared = seats_[visit.environment.get("DISPLAY")];
    stage->seat = shared.lock();
    if (!stage->seat || !stage->seat->is_connected()) {
      TRY(stage->seat, Seat::open(visit.environment.variables, true, deadline));
      shared = stage->seat;
    }
    stages_[visit.session] = stage;
    return handles;
  }

  Remains release(const SessionId& session, Disposal /*disposal*/) override {
    if (const auto visit = stages_.extract(session)) visit.mapped()->ended = true;
    return Remains::nothing;
  }

 private:
  std::map<SessionId, std::shared_ptr<Stage>> stages_;
  std::map<std::string, std::weak_ptr<Seat>> seats_;
};

}  // namespace

Result<Handles> open_handles(const std::shared_ptr<Stage>& stage, const Deadline& deadline) {
  TRY(auto for_reader, Desk::open(stage, deadline));
  TRY(auto for_input, Desk::open(stage, deadline));
  TRY(auto for_capture, Desk::open(stage, deadline));
  return Handles{make_reader(std::move(for_reader)), make_input(std::move(for_input)),
                 make_capture(std::move(for_capture))};
}

std::unique_ptr<Surface> make_desktop_surface(
    posix::Backend /*backend*/) {  // NOLINT(performance-unnecessary-value-param)
  return std::make_unique<DesktopSurface>();
}

}  // namespace offstage::desktop
