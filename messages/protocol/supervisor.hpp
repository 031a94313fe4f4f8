#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include <caf/actor.hpp>

#include "messages/model/event.hpp"
#include "messages/model/node.hpp"
#include "messages/policy/consent.hpp"
#include "messages/protocol/session.hpp"

namespace offstage {

struct Handles;
struct Visit;
enum class Remains : std::uint8_t;

struct OpenedSession {
  SessionId id;
  SessionActor actor;
  /// For the caller, if this session takes the place of one that ended.
  std::string note;
};

/// Whose calls something applies to.
enum class Scope : std::uint8_t { none, own, all };

/// A request, as a gate puts it to the supervisor.
struct Question {
  ApprovalRequest request;
  ClientId client{};
  bool in_browser = false;
};

namespace msg {

/// An event, on its way to the supervisor or from it to a subscriber.
struct Publish {
  using Reply = NoReply;
  Event event;
};

/// Has the person already said yes to this? Fails with `needs_approval` if not, and nobody can be asked.
struct Consult {
  using Reply = Replies<Consent>;
  Question question;
};

/// Asks the person. Fails with `needs_approval` if nobody can be asked or nobody answers.
struct Ask {
  using Reply = Replies<Answer>;
  Question question;
  /// Withdraws the request.
  std::stop_token stop;
};

}  // namespace msg

using SubscriberActor = Interface<msg::Publish>;

/// What makes a session one that another node drives.
struct Sponsorship {
  SessionId id;
  /// In place of this node's own.
  std::function<Result<SharedSettings>()> settings;
  /// It alone is asked about the session's actions.
  Interface<msg::Consult, msg::Ask> sponsor;
};

}  // namespace offstage

namespace offstage::msg {

// From front ends and host programs. A `session` given as a string is an id or a name.

/// Starts a session, or gives the named one. A task waits for a slot; any other gets `busy`. Unless it is
/// `named`, the session ends when the sender does.
struct Open {
  using Reply = Replies<OpenedSession>;
  SessionSpec spec;
  std::optional<Sponsorship> sponsorship;
};

/// `Open`, and then one call.
struct CallIn {
  using Reply = Replies<ToolResult>;
  SessionSpec spec;
  CallTool call;
};

/// Ends a task's session, if it still runs. The reply comes once its windows have closed or been kept.
struct Finish {
  using Reply = Replies<SessionInfo>;
  SessionId session;
  Ending ending;
};

/// Stops one session, or all. Gives those that it stopped.
struct Stop {
  using Reply = Replies<std::vector<SessionInfo>>;
  std::optional<std::string> session;
};

/// Forgets a finished session, and discards what was kept for it.
struct Dismiss {
  using Reply = Replies<>;
  std::string session;
};

/// A running session, for the messages of watching.hpp.
struct Reach {
  using Reply = Replies<OpenedSession>;
  std::string session;
};

/// The sessions, oldest first.
struct GetStatus {
  using Reply = Replies<std::vector<SessionInfo>>;
};

/// This node, and then those that it has heard from.
struct GetNodes {
  using Reply = Replies<std::vector<NodeInfo>>;
};

struct GetApprovals {
  using Reply = Replies<std::vector<ApprovalRequest>>;
};

/// Stores an approval for always.
struct AddStanding {
  using Reply = Replies<ApprovalId>;
  Grant grant;
};

struct GetStanding {
  using Reply = Replies<std::vector<StandingApproval>>;
};

/// While it is on, the session's actions in the browser are approved without asking.
struct SetAutopilot {
  using Reply = Replies<>;
  std::string session;
  bool on = false;
};

/// Answers a request. Approving a stopped session, by its id or name, lets its caller start again, and
/// rejecting a standing approval withdraws it.
struct Decide {
  using Reply = Replies<>;
  std::string id;
  Answer answer;
};

/// Sends events to `subscriber` until it exits, starting with the pending requests. It replaces the same
/// subscriber's earlier subscription.
struct Subscribe {
  using Reply = Replies<>;
  SubscriberActor subscriber;
  ClientId client{};
  Scope events = Scope::none;
  /// The requests for which the subscriber has someone to ask. It is sent those too.
  Scope approvals = Scope::none;
};

/// Ends every session, and then the supervisor. Unless forced, it fails with `busy` if unsaved work is kept.
struct Shutdown {
  using Reply = Replies<>;
  bool force = false;
};

// From the engine's own actors.

struct ReportProgress {
  using Reply = NoReply;
  SessionId session;
  ClientId client;
  Progress progress;
};

struct NodeChanged {
  using Reply = NoReply;
  NodeInfo node;
  /// The `GatewayActor` through which sessions can be run on other nodes; unset on a member.
  caf::actor gateway;
};

/// Closes a request that has no answer, with this error.
struct Withdraw {
  using Reply = NoReply;
  ApprovalId id;
  Error error;
};

/// Reserves a window on the person's desktop for one session's input. Fails with `busy`.
struct Lease {
  using Reply = Replies<>;
  SessionId session;
  WindowId window;
};

/// Gets a session its ports on a surface. The supervisor passes it to the surface's owner.
struct Attach {
  using Reply = Replies<std::shared_ptr<const Handles>>;
  SurfaceKind surface;
  std::shared_ptr<const Visit> visit;
  SessionActor session;
  std::stop_token stop;
};

/// Tells an owner to end what it kept for a session.
struct Discard {
  using Reply = NoReply;
  SessionId session;
};

/// An owner has cleaned up after a session.
struct Released {
  using Reply = NoReply;
  SessionId session;
  SurfaceKind surface;
  Remains remains;
};

}  // namespace offstage::msg

namespace offstage {

using SupervisorActor = Interface<msg::Open, msg::CallIn, msg::Finish, msg::Stop, msg::Dismiss, msg::Reach,
                                  msg::GetStatus, msg::GetApprovals, msg::Decide, msg::Subscribe,
                                  msg::Shutdown, msg::Publish, msg::ReportProgress, msg::Ask, msg::Consult,
                                  msg::AddStanding, msg::GetStanding, msg::SetAutopilot, msg::Withdraw,
                                  msg::Lease, msg::Attach, msg::Released, msg::GetNodes, msg::NodeChanged>;

using OwnerActor = Interface<msg::Attach, msg::Discard>;

}  // namespace offstage
