// Takes the place of apps/wiring, to give the real daemon fake surfaces.

#include "apps/wiring/wiring.hpp"
#include "platform/store/file_store.hpp"
#include "tests/actors/fake_surface.hpp"

namespace offstage {
namespace {

/// A private desktop serves one session, so no two threads share its world.
class OwnWorld : public Surface {
 public:
  explicit OwnWorld(SurfaceKind kind) : inner_{test::make_fake_surface(*world_, kind)} {
    world_->on_send = [world = world_.get()](const Intent& /*intent*/) { world->sent.clear(); };
  }

  Result<Handles> attach(const Visit& visit, const Deadline& deadline) override {
    TRY(const Handles handles, inner_->attach(visit, deadline));
    const auto both = std::make_shared<std::pair<Handles, std::shared_ptr<test::World>>>(handles, world_);
    return Handles{{both, handles.reader.get()}, {both, handles.input.get()}, {both, handles.capture.get()}};
  }

  Remains release(const SessionId& /*session*/, Disposal /*disposal*/) override { return Remains::nothing; }

 private:
  std::shared_ptr<test::World> world_ = std::make_shared<test::World>();
  std::unique_ptr<Surface> inner_;
};

}  // namespace

Ports make_ports(const posix::Backend& backend, SettingsSource settings) {
  return {.settings = std::move(settings),
          .make_surface = [](SurfaceKind kind) { return std::make_unique<OwnWorld>(kind); },
          .apps = [](const Environment& /*environment*/) { return test::World{}.apps; },
          .store = store::make_file_store(backend.places.state),
          .log = backend.log};
}

}  // namespace offstage
