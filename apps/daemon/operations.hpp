#pragma once

#include "apps/daemon/peer.hpp"

namespace offstage::daemon {

/// Starts what a request's `op` names. It answers through the peer, now or later, unless this fails.
Result<> start_operation(Peer& peer, int id, const Json& request);

// The operations that do an agent's work, in work.cpp.

Result<> call_tool(Peer& peer, int id, const Json& request);
Result<> replay(Peer& peer, int id, const Json& request);

std::string base64(const std::string& bytes);

// The person's answers, in approvals.cpp.

Result<> approvals(Peer& peer, int id, const Json& request);
Result<> decide(Peer& peer, int id, const Json& request);
Result<> autopilot(Peer& peer, int id, const Json& request);
Result<> picture(Peer& peer, int id, const Json& request);

}  // namespace offstage::daemon
