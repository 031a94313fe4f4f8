#pragma once

#include <variant>

#include <caf/fwd.hpp>

#include "messages/model/node.hpp"
#include "messages/policy/remote.hpp"
#include "messages/protocol/supervisor.hpp"

// A member dials the coordinating node's gateway and says Hello. From then on the two gateways pass parcels,
// which name a session by its id. No other actor's handle leaves its node.

namespace offstage::wire {

// What a parcel can hold, beside the session's and the supervisor's own messages.

struct Start {
  std::string name;
  std::string goal;
  Terms terms;
  /// It waits for a slot, and pauses for a take-over.
  bool task = false;
};

/// `msg::CallTool`, without the caller's environment.
struct Call {
  using Reply = Replies<ToolResult>;
  tool::Call call;
  Terms terms;
  bool workflow_approved = false;
  ImageFormat image_format = ImageFormat::jpeg;
  Duration patience{};
  std::string expect;
  bool witnessed = false;
};

struct Ask {
  using Reply = Replies<Answer>;
  Question question;
};

/// Answered with pictures, each once the last has been `Seen`, so that a slow link drops frames.
struct Watch {
  int size = 0;
};

struct Seen {};

/// Ends the call, question or watch that has the parcel's ticket.
struct Cancel {};

struct Fetch {
  using Reply = Replies<FilePart>;
  FileQuery query;
};

/// An `Ending` asks the host to end the session, and from the host says that it has.
using Content =
    std::variant<Cancel, Start, Call, Terms, Ending, Watch, Seen, Fetch, msg::ShowStatus, msg::TakeOver,
                 msg::ByHand, msg::ListControls, msg::ShowEvidence, msg::Dismiss,
                 // From the host.
                 Progress, FeedEntry, Picture, Ask, msg::Consult, msg::Foretell,
                 // Replies.
                 Result<>, Result<ToolResult>, Result<HandView>, Result<std::vector<Element>>,
                 Result<std::vector<std::string>>, Result<FilePart>, Result<Answer>, Result<Consent>>;

/// Ties a reply to its request.
using Ticket = std::uint64_t;

// The messages between nodes. `Hello` and `Welcome` must read the same in every version.

struct Hello {
  using Reply = BetweenNodes;
  std::string version;
  std::string name;
};

struct Welcome {
  using Reply = BetweenNodes;
  /// Empty if the node has been let in.
  std::string refusal;
};

/// How many slots the member's own sessions leave.
struct Vacancy {
  using Reply = BetweenNodes;
  int slots = 0;
};

struct Parcel {
  using Reply = BetweenNodes;
  SessionId session;
  Ticket ticket = 0;
  Content content;
};

template <class T>
concept Crosses = !T::Reply::local_only;

template <Crosses M>
caf::error inspect(caf::serializer& sink, M& message);
template <Crosses M>
caf::error inspect(caf::deserializer& source, M& message);

}  // namespace offstage::wire

namespace offstage {

namespace msg {

/// The other node has gone, or has fallen silent.
struct Severed {
  using Reply = NoReply;
};

}  // namespace msg

/// Either end of a remote session.
using PartyActor = Interface<wire::Parcel, msg::Severed>;

namespace msg {

/// Has the gateway pass on a session's parcels until `party` exits.
struct Enlist {
  using Reply = NoReply;
  std::string node;
  SessionId session;
  PartyActor party;
};

/// A parcel on its way out. A member has only one node to send to.
struct Dispatch {
  using Reply = NoReply;
  std::string node;
  wire::Parcel parcel;
};

/// Lists or reads the files that a session left on a node.
struct FetchFile {
  using Reply = Replies<FilePart>;
  std::string node;
  SessionId session;
  FileQuery query;
};

/// Time to listen or dial again.
struct Retry {
  using Reply = NoReply;
};

}  // namespace msg

using PostActor = Interface<msg::Dispatch>;

/// What members see of the coordinating node, and what it sees of them.
using PublishedActor = Interface<wire::Hello, wire::Vacancy, wire::Parcel>;
using MemberPeer = Interface<wire::Welcome, wire::Parcel>;

using GatewayActor = Interface<wire::Hello, wire::Vacancy, wire::Parcel, msg::Enlist, msg::Dispatch,
                               msg::FetchFile, msg::Retry>;

}  // namespace offstage
