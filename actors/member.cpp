#include "actors/member.hpp"

#include <set>

#include <spdlog/logger.h>

#include "actors/cluster/guest.hpp"
#include "actors/support/limits.hpp"

namespace offstage {
namespace {

struct Dial {
  using Reply = Replies<PublishedActor>;
};

using DiallerActor = Interface<Dial>;

/// Dialling blocks. The member cannot have a thread of its own for that: CAF can keep a handle that has been
/// on the network past the end, and an actor system waits for each such thread's actor to be freed.
struct Dialler {
  Dialler(DiallerActor::pointer /*self*/, std::function<Result<PublishedActor>()> how)
      : dial{std::move(how)} {}

  Result<PublishedActor> handle(Dial /*dial*/) const { return dial(); }

  std::function<Result<PublishedActor>()> dial;
};

class Member {
 public:
  Member(MemberActor::pointer self, SharedPorts ports, SupervisorActor supervisor, Membership membership)
      : self_{self},
        ports_{std::move(ports)},
        supervisor_{std::move(supervisor)},
        membership_{std::move(membership)},
        dialler_{spawn_actor<DiallerActor, Dialler>(self->system(), thread_for(ports_->blocking),
                                                    membership_.dial)} {
    self->monitor(supervisor_);
    self->set_down_handler([this](const caf::down_msg& down) { on_down(down.source); });
    caf::anon_send(supervisor_, msg::Subscribe{own_handle(), {}, Scope::all});
    announce("it has not answered yet");
    self->send(own_handle(), msg::Retry{});
  }

  ~Member() { stop_guests(); }

  /// It also notices a change of `limits.sessions`.
  void handle(msg::Retry retry) {
    joined_ ? offer_slots() : greet();
    self_->delayed_send(own_handle(), limits::cluster_retry, retry);
  }

  void handle(const wire::Welcome& welcome) {
    if (!coordinator_ || joined_) return;
    joined_ = welcome.refusal.empty();
    offered_.reset();
    offer_slots();
    announce(welcome.refusal);
  }

  void handle(wire::Parcel parcel) {
    if (!joined_ || !is_remote_id(parcel.session)) return;
    const Postbox box{own_handle(), {}, parcel.session};
    if (auto* start = std::get_if<wire::Start>(&parcel.content)) {
      admit(box, std::move(*start));
    } else if (const auto* fetch = std::get_if<wire::Fetch>(&parcel.content)) {
      send_back(parcel, membership_.read_folder(parcel.session, fetch->query));
    } else if (std::holds_alternative<msg::Dismiss>(parcel.content)) {
      caf::anon_send(supervisor_, msg::Dismiss{parcel.session.text});
    } else if (const auto guest = guests_.find(parcel.session); guest != guests_.end()) {
      self_->send(guest->second, std::move(parcel));
    }
  }

  void handle(msg::Dispatch dispatch) {
    if (guests_.contains(dispatch.parcel.session)) self_->send(coordinator_, std::move(dispatch.parcel));
  }

  void handle(const msg::Publish& publish) {
    const auto* session = std::get_if<SessionInfo>(&publish.event.what);
    if (session == nullptr || is_remote_id(session->id)) return;
    if (session->state < SessionState::done) {
      own_sessions_.insert(session->id);
    } else {
      own_sessions_.erase(session->id);
    }
    offer_slots();
  }

 private:
  MemberActor own_handle() const { return caf::actor_cast<MemberActor>(self_); }

  void greet() {
    if (coordinator_) return self_->send(coordinator_, wire::Hello{membership_.version, membership_.name});
    if (std::exchange(dialling_, true)) return;
    request_then(self_, dialler_, Dial{}, [this](const Result<PublishedActor>& reached) {
      dialling_ = false;
      if (!reached) return announce(reached.error().message);
      coordinator_ = *reached;
      self_->monitor(coordinator_);
      greet();
    });
  }

  void offer_slots() {
    if (!joined_) return;
    // With settings that do not parse, nothing can run here.
    const int limit =
        ports_->settings().map([](const auto& now) { return now->limits.sessions; }).value_or(0);
    const int slots = std::max(0, limit - static_cast<int>(own_sessions_.size()));
    if (std::exchange(offered_, slots) != slots) self_->send(coordinator_, wire::Vacancy{slots});
  }

  void admit(const Postbox& box, wire::Start start) {
    if (guests_.contains(box.session)) return;
    const auto folder = membership_.make_folder(box.session);
    if (!folder)
      return send_back({box.session}, Ending{SessionState::needs_attention, folder.error().message});
    const PartyActor guest = spawn_guest(self_->system(), ports_, supervisor_, box, std::move(start),
                                         confined(membership_.environment, *folder));
    guests_.emplace(box.session, guest);
    self_->monitor(guest);
  }

  void send_back(const wire::Parcel& request, wire::Content content) {
    self_->send(coordinator_, wire::Parcel{request.session, request.ticket, std::move(content)});
  }

  void on_down(const caf::actor_addr& source) {
    if (source == supervisor_.address()) return self_->quit();
    std::erase_if(guests_, [&](const auto& entry) { return entry.second.address() == source; });
    if (!coordinator_ || source != coordinator_.address()) return;
    coordinator_ = nullptr;
    joined_ = false;
    stop_guests();
    announce("the connection was lost");
  }

  void stop_guests() {
    for (const auto& [id, guest] : std::exchange(guests_, {})) caf::anon_send(guest, msg::Severed{});
  }

  void announce(const std::string& problem) {
    if (std::exchange(problem_, problem) == problem) return;
    ports_->log->info("the coordinating node is {}{}", joined_ ? "up" : "down: ", problem);
    self_->send(
        supervisor_,
        msg::NodeChanged{{.name = std::string{coordinating_node}, .up = joined_, .problem = problem}});
  }

  MemberActor::pointer self_;
  SharedPorts ports_;
  SupervisorActor supervisor_;
  Membership membership_;
  DiallerActor dialler_;
  bool dialling_ = false;
  PublishedActor coordinator_;
  bool joined_ = false;
  std::string problem_;
  std::optional<int> offered_;
  std::set<SessionId> own_sessions_;
  std::map<SessionId, PartyActor> guests_;
};

}  // namespace

MemberActor spawn_member(caf::actor_system& system, const SharedPorts& ports, SupervisorActor supervisor,
                         Membership membership) {
  return spawn_actor<MemberActor, Member>(system, Thread::shared, ports, std::move(supervisor),
                                          std::move(membership));
}

}  // namespace offstage
