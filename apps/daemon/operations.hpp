#pragma once

#include "apps/daemon/peer.hpp"

namespace offstage::daemon {

/// Starts what a request's `op` names. It answers through the peer, now or later, unless this fails.
Result<> start_operation(Peer& peer, int id, const Json& request);

// The operations that do an agent's work, in work.cpp.

Result<> call_tool(Peer& peer, int id, const Json& request);

/// The peer's caller, with what the request says of its agent and preset.
Result<Caller> caller_of(const Peer& peer, const Json& request);

// Goals for the worker, programs under test and MCP over HTTP, in tasks.cpp.

Result<> do_goal(Peer& peer, int id, const Json& request);
Result<> call_task_tool(Peer& peer, int id, const Json& request);
Result<> exec_environment(Peer& peer, int id, const Json& request);
Result<> mcp_address(Peer& peer, int id, const Json& request);

// Workflows and batches, in workflows.cpp.

Result<> replay(Peer& peer, int id, const Json& request);
Result<> review_workflow(Peer& peer, int id, const Json& request);
Result<> save_workflow(Peer& peer, int id, const Json& request);

// The person's answers, in approvals.cpp.

Result<> approvals(Peer& peer, int id, const Json& request);
Result<> decide(Peer& peer, int id, const Json& request);
Result<> autopilot(Peer& peer, int id, const Json& request);
Result<> picture(Peer& peer, int id, const Json& request);

// The cluster, in cluster.cpp. The engine starts again after an init, a join or a leave.

Result<> cluster_init(Peer& peer, int id, const Json& request);
Result<> cluster_invite(Peer& peer, int id, const Json& request);
Result<> cluster_join(Peer& peer, int id, const Json& request);
Result<> cluster_leave(Peer& peer, int id, const Json& request);
Result<> cluster_nodes(Peer& peer, int id, const Json& request);

/// In downloads.cpp. Lists a session's files, or gives a part of one: in base64, or added to the file `out`.
Result<> downloads(Peer& peer, int id, const Json& request);

// What the console and the bar need, in watching.cpp.

/// Sends `frame` events until it is cancelled. It has no reply unless it fails.
Result<> watch(Peer& peer, int id, const Json& request);
Result<> take_over(Peer& peer, int id, const Json& request);
Result<> by_hand(Peer& peer, int id, const Json& request);
Result<> list_controls(Peer& peer, int id, const Json& request);
Result<> show_evidence(Peer& peer, int id, const Json& request);
Result<> history(Peer& peer, int id, const Json& request);
Result<> show_preview(Peer& peer, int id, const Json& request);
Result<> console_address(Peer& peer, int id, const Json& request);

}  // namespace offstage::daemon
