#include "actors/gateway.hpp"

#include <spdlog/logger.h>

#include "actors/cluster/correspondent.hpp"
#include "actors/support/limits.hpp"
#include "messages/text/text.hpp"

namespace offstage {
namespace {

class Gateway {
 public:
  Gateway(GatewayActor::pointer self, SharedPorts ports, SupervisorActor supervisor,
          Coordination coordination)
      : self_{self},
        ports_{std::move(ports)},
        supervisor_{std::move(supervisor)},
        coordination_{std::move(coordination)} {
    self->monitor(supervisor_);
    self->set_down_handler([this](const caf::down_msg& down) { on_down(down.source); });
    handle(msg::Retry{});
  }

  void handle(msg::Retry retry) {
    const auto listening = coordination_.listen(own_handle());
    announce({.name = std::string{this_node}, .problem = listening ? "" : listening.error().message});
    if (!listening) self_->delayed_send(own_handle(), limits::cluster_retry, retry);
  }

  void handle(const wire::Hello& hello) {
    const auto peer = caf::actor_cast<MemberPeer>(self_->current_sender());
    if (!peer) return;
    const std::string refusal = refusal_of(hello, peer);
    self_->send(peer, wire::Welcome{refusal});
    if (!refusal.empty() || members_.contains(hello.name)) return;
    members_[hello.name].peer = peer;
    self_->monitor(peer);
    ports_->log->info("the node {} is up", hello.name);
  }

  void handle(wire::Vacancy vacancy) {
    if (const auto member = find(sender()); member != members_.end())
      announce({.name = member->first, .up = true, .slots = vacancy.slots});
  }

  void handle(wire::Parcel parcel) {
    const auto member = find(sender());
    if (member == members_.end()) return;
    auto& [peer, parties, fetches] = member->second;
    if (std::holds_alternative<Result<FilePart>>(parcel.content)) {
      fetches.take_reply(parcel);
    } else if (const auto party = parties.find(parcel.session); party != parties.end()) {
      self_->send(party->second, std::move(parcel));
    }
  }

  void handle(const msg::Enlist& enlist) {
    const auto member = members_.find(enlist.node);
    if (member == members_.end()) return self_->send(enlist.party, msg::Severed{});
    member->second.parties[enlist.session] = enlist.party;
    self_->monitor(enlist.party);
  }

  void handle(msg::Dispatch dispatch) {
    const auto member = members_.find(dispatch.node);
    if (member == members_.end()) return;
    // A session that was cut off must not go on when its node comes back.
    const wire::Content& content = dispatch.parcel.content;
    if (member->second.parties.contains(dispatch.parcel.session) ||
        std::holds_alternative<wire::Fetch>(content) || std::holds_alternative<msg::Dismiss>(content)) {
      self_->send(member->second.peer, std::move(dispatch.parcel));
    }
  }

  void handle(msg::FetchFile fetch, const Promise<msg::FetchFile>& promise) {
    const auto member = members_.find(fetch.node);
    if (member == members_.end())
      return reply(promise, fail(ErrorCode::unavailable, "the node {} is not up", quote(fetch.node)));
    member->second.fetches.relay({own_handle(), fetch.node, fetch.session},
                                 wire::Fetch{std::move(fetch.query)}, promise);
  }

 private:
  struct Member {
    MemberPeer peer;
    std::map<SessionId, PartyActor> parties;
    Correspondent fetches;
  };
  using Members = std::map<std::string, Member>;

  GatewayActor own_handle() const { return caf::actor_cast<GatewayActor>(self_); }
  caf::actor_addr sender() const { return caf::actor_cast<caf::actor_addr>(self_->current_sender()); }

  Members::iterator find(const caf::actor_addr& peer) {
    return std::ranges::find_if(members_,
                                [&](const auto& entry) { return entry.second.peer.address() == peer; });
  }

  std::string refusal_of(const wire::Hello& hello, const MemberPeer& peer) const {
    if (hello.version != coordination_.version) {
      return fmt::format(
          "this node has Offstage {}, and the coordinating node has {}. Install the same version on both.",
          escape(hello.version), coordination_.version);
    }
    if (!is_node_name(hello.name)) return quote(hello.name) + " is not a node's name";
    const auto same = members_.find(hello.name);
    if (same == members_.end() || same->second.peer == peer) return {};
    return fmt::format("a node named {} is already up. Each node needs an invitation of its own.",
                       quote(hello.name));
  }

  void on_down(const caf::actor_addr& source) {
    if (source == supervisor_.address()) return self_->quit();
    if (const auto member = find(source); member != members_.end()) {
      ports_->log->warn("the node {} is down", member->first);
      // The supervisor hears first, so that it starts nothing in the slots that these sessions free.
      announce({.name = member->first});
      for (const auto& [id, party] : member->second.parties) self_->send(party, msg::Severed{});
      members_.erase(member);
      return;
    }
    for (auto& [name, member] : members_) {
      const auto party =
          std::ranges::find(member.parties, source, [](const auto& entry) { return entry.second.address(); });
      if (party == member.parties.end()) continue;
      // Unless it crashed, its session has ended already.
      self_->send(member.peer,
                  wire::Parcel{party->first, 0, Ending{SessionState::stopped, "its caller went away"}});
      member.parties.erase(party);
    }
  }

  void announce(NodeInfo node) {
    self_->send(supervisor_, msg::NodeChanged{std::move(node), caf::actor_cast<caf::actor>(self_)});
  }

  GatewayActor::pointer self_;
  SharedPorts ports_;
  SupervisorActor supervisor_;
  Coordination coordination_;
  Members members_;
};

}  // namespace

GatewayActor spawn_gateway(caf::actor_system& system, const SharedPorts& ports, SupervisorActor supervisor,
                           Coordination coordination) {
  return spawn_actor<GatewayActor, Gateway>(system, Thread::shared, ports, std::move(supervisor),
                                            std::move(coordination));
}

}  // namespace offstage
