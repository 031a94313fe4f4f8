#include "platform/desktop/desktop.hpp"
#include "platform/desktop/input.hpp"
#include "platform/desktop/reader.hpp"
#include "platform/ocr/tesseract.hpp"

namespace offstage::desktop {
namespace {

/// Nothing has to start, so a display that takes longer has frozen.
constexpr std::chrono::milliseconds connecting_limit{4500};

class DesktopSurface final : public Surface {
 public:
  explicit DesktopSurface(posix::Backend backend) : backend_{std::move(backend)} {}
  ~DesktopSurface() override {
    for (const auto& [session, stage] : stages_) stage->ended = true;
  }

  Result<Handles> attach(const Visit& visit, const Deadline& patient) override {
    const Deadline deadline = patient.within(connecting_limit);
    const auto stage = std::make_shared<Stage>();
    stage->environment = visit.environment;
    stage->settings = visit.settings;
    stage->launcher = std::make_shared<Launcher>();
    // Connecting first proves that this visit may use the display, before it shares another's seat.
    TRY(Handles handles, open_handles(stage, backend_, deadline));
    std::weak_ptr<Seat>& shared = seats_[visit.environment.get("DISPLAY")];
    if (stage->has_x) stage->seat = shared.lock();
    if (!stage->seat || !stage->seat->is_connected()) {
      TRY(stage->seat,
          stage->has_x ? Seat::open(visit.environment.variables, true, deadline) : std::make_shared<Seat>());
      if (stage->has_x) shared = stage->seat;
    }
    release(visit.session, Disposal::discard);
    stages_[visit.session] = stage;
    return handles;
  }

  Remains release(const SessionId& session, Disposal /*disposal*/) override {
    if (const auto visit = stages_.extract(session)) visit.mapped()->ended = true;
    return Remains::nothing;
  }

 private:
  posix::Backend backend_;
  std::map<SessionId, std::shared_ptr<Stage>> stages_;
  std::map<std::string, std::weak_ptr<Seat>> seats_;
};

}  // namespace

Result<Handles> open_handles(const std::shared_ptr<Stage>& stage, const posix::Backend& backend,
                             const Deadline& deadline) {
  stage->pixel_text = std::make_unique<PixelText>(ocr::tesseract(backend.spawner), stage->environment);
  TRY(auto for_reader, Desk::open(stage, deadline));
  TRY(auto for_input, Desk::open(stage, deadline));
  TRY(auto for_capture, Desk::open(stage, deadline));
  return Handles{make_reader(std::move(for_reader)), make_input(std::move(for_input)),
                 make_capture(std::move(for_capture)), [stage] { return !stage->seat->is_connected(); }};
}

std::unique_ptr<Surface> make_desktop_surface(posix::Backend backend) {
  return std::make_unique<DesktopSurface>(std::move(backend));
}

}  // namespace offstage::desktop
