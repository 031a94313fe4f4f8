#pragma once

#include <functional>

#include "messages/protocol/cluster.hpp"
#include "platform/ports/ports.hpp"

namespace offstage {

struct Membership {
  std::string version;
  std::string name;
  /// Reaches the coordinating node's gateway. It may block for a few seconds.
  std::function<Result<PublishedActor>()> dial;
  /// This node's own. Its guests get only a part of it.
  Environment environment;
  /// Makes a session's folder, and gives its resolved path.
  std::function<Result<std::string>(const SessionId&)> make_folder;
  std::function<Result<FilePart>(const SessionId&, const FileQuery&)> read_folder;
};

using MemberActor = Interface<wire::Welcome, wire::Parcel, msg::Dispatch, msg::Retry, msg::Publish>;

/// A member's gateway. It keeps the link to the coordinating node, runs that node's sessions as guests, and
/// stops them when the link is lost. It exits with the supervisor.
MemberActor spawn_member(caf::actor_system& system, const SharedPorts& ports, SupervisorActor supervisor,
                         Membership membership);

}  // namespace offstage
