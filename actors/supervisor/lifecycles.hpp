#pragma once

#include <random>

#include "actors/supervisor/approval_desk.hpp"
#include "actors/supervisor/nodes.hpp"
#include "platform/ports/ports.hpp"

namespace offstage {

/// Starts and ends sessions and the owners of their surfaces, and learns of both through monitors.
class Lifecycles {
 public:
  using Admit = std::function<void(Result<OpenedSession>)>;

  Lifecycles(SupervisorActor::pointer self, SharedPorts ports, Roster& roster, const Audience& audience,
             const ApprovalDesk& desk);
  Lifecycles(const Lifecycles&) = delete;
  Lifecycles& operator=(const Lifecycles&) = delete;
  ~Lifecycles();

  /// Gives the session to `admit`, now or when a slot is free. `holder` is the actor that asked.
  void open(msg::Open request, const caf::actor_addr& holder, Admit admit);

  /// Sends the session an exit that overtakes its mailbox, or takes it out of the queue.
  void end(Seat& seat, const Ending& ending);

  /// Ends what was kept for a session that has settled.
  void discard(Seat& seat);
  void forget(SessionId id);

  /// The owner of a session's surface, which is started if need be.
  OwnerActor visit(Seat& seat, SurfaceKind surface);

  void on_down(const caf::down_msg& down);
  void on_released(const msg::Released& released);
  void on_node(msg::NodeChanged change);

  std::vector<NodeInfo> nodes() const { return nodes_.list(own_slots(), roster_); }

  /// Calls `then` once `ready` holds. It is asked now, and after every change to a session.
  void when(std::function<bool()> ready, std::function<void()> then);

  /// Does whatever the last change has made possible.
  void move_on();

  /// Publishes a session's state.
  void announce(Seat& seat);

  /// A short id that is very unlikely to have been given out before.
  std::string fresh_id();

 private:
  using OwnerKey = std::pair<SurfaceKind, SessionId>;

  static OwnerKey key_of(const SessionId& session, SurfaceKind surface);
  int own_slots() const;
  /// Gives the node on which a session that is no task can start now.
  Result<std::string> find_room(const SessionSpec& spec) const;
  SessionId id_for(const msg::Open& request);
  OpenedSession start(Seat& seat, std::string node);
  void hold(Seat& seat, const caf::actor_addr& holder);
  void on_owner_down(const OwnerKey& key);

  SupervisorActor::pointer self_;
  SharedPorts ports_;
  Roster& roster_;
  const Audience& audience_;
  const ApprovalDesk& desk_;
  Nodes nodes_;
  std::map<OwnerKey, OwnerActor> owners_;
  std::list<std::pair<std::function<bool()>, std::function<void()>>> waiters_;
  std::mt19937 random_{std::random_device{}()};
};

}  // namespace offstage
