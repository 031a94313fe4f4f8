#pragma once

#include "apps/daemon/peer.hpp"

namespace offstage::daemon {

/// Starts what a request's `op` names. It answers through the peer, now or later, unless this fails.
Result<> start_operation(Peer& peer, int id, const Json& request);

// The operations that do an agent's work, in work.cpp.

Result<> call_tool(Peer& peer, int id, const Json& request);
Result<> replay(Peer& peer, int id, const Json& request);

}  // namespace offstage::daemon
