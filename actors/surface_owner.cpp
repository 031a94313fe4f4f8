#include "actors/surface_owner.hpp"

#include <map>

#include "actors/support/actor.hpp"
#include "actors/support/limits.hpp"

namespace offstage {
namespace {

class SurfaceOwner {
 public:
  SurfaceOwner(OwnerActor::pointer self, const SharedPorts& ports, SupervisorActor supervisor,
               SurfaceKind kind)
      : self_{self}, supervisor_{std::move(supervisor)}, kind_{kind}, surface_{ports->make_surface(kind)} {
    self->set_down_handler([this](const caf::down_msg& down) {
      if (auto visitor = visitors_.extract(down.source)) release(visitor.mapped(), Disposal::keep_unsaved);
    });
  }

  ReplyTo<msg::Attach> handle(const msg::Attach& attach) {
    if (visitors_.emplace(attach.session.address(), attach.visit->session).second)
      self_->monitor(attach.session);
    TRY(Handles handles, surface_->attach(*attach.visit, Deadline::after(limits::sending, attach.stop)));
    return std::make_shared<const Handles>(std::move(handles));
  }

  void handle(const msg::Discard& discard) { release(discard.session, Disposal::discard); }

 private:
  void release(const SessionId& session, Disposal disposal) {
    self_->send(supervisor_, msg::Released{session, kind_, surface_->release(session, disposal)});
  }

  OwnerActor::pointer self_;
  SupervisorActor supervisor_;
  SurfaceKind kind_;
  std::unique_ptr<Surface> surface_;
  std::map<caf::actor_addr, SessionId> visitors_;
};

}  // namespace

OwnerActor spawn_surface_owner(caf::actor_system& system, const SharedPorts& ports,
                               SupervisorActor supervisor, SurfaceKind kind) {
  return spawn_actor<OwnerActor, SurfaceOwner>(system, thread_for(ports->blocking), ports,
                                               std::move(supervisor), kind);
}

}  // namespace offstage
