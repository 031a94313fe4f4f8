#include "actors/support/limits.hpp"
#include "actors/worker.hpp"
#include "apps/daemon/operations.hpp"
#include "messages/agent/report.hpp"
#include "messages/policy/rules.hpp"
#include "messages/tools/parse.hpp"
#include "messages/tools/validate.hpp"

namespace offstage::daemon {
namespace {

Result<agent::Assignment> assignment_of(const Json& goal, const std::string& window) {
  agent::Assignment assignment{goal};
  if (!window.empty()) {
    TRY(assignment.window, tool::parse_window_name(window));
  }
  return assignment;
}

Result<> start_worker(Peer& peer, int id, const Json& request, SessionSpec spec, agent::Assignment assignment,
                      Json (*to_json)(const TaskResult&)) {
  TRY(spec.caller, caller_of(peer, request));
  spec.node = request.value("node", "");
  const TaskActor task = spawn_worker(peer.self->system(), peer.engine.ports, peer.engine.supervisor,
                                      std::move(spec), std::move(assignment));
  peer.cancellers[id] = [task] { caf::anon_send_exit(task, caf::exit_reason::user_shutdown); };
  peer.relay(id, task, msg::RunTask{}, to_json);
  return {};
}

Json as_tool_result(const TaskResult& task) {
  ToolResult result{task.state == SessionState::done ? Outcome::ok : Outcome::error,
                    fmt::format("{}\n({})", task.answer, agent::describe_cost(task))};
  if (task.state == SessionState::stopped) result.code = ErrorCode::stopped;
  Json json = encode(result);
  json.update(agent::encode(task));
  return json;
}

}  // namespace

Result<> do_goal(Peer& peer, int id, const Json& request) {
  TRY(auto assignment, assignment_of(request.at("goal"), request.value("window", "")));
  assignment.grounding = request.value("grounding", false);
  return start_worker(peer, id, request, {.name = request.value("session", "do")}, std::move(assignment),
                      agent::encode);
}

Result<> call_task_tool(Peer& peer, int id, const Json& request) {
  Json arguments = request.value("arguments", Json{});
  if (arguments.is_object() && arguments.value("windowID", Json{}).is_null()) arguments.erase("windowID");
  ENSURE(tool::validate(*tool::find_spec(tool::task_tool).value(), arguments));
  TRY(auto assignment, assignment_of(arguments["goal"], arguments.value("windowID", "")));
  const std::string session = request.at("session");
  return start_worker(peer, id, request,
                      {.name = session + "-task", .parent = request.value("parent", session)},
                      std::move(assignment), as_tool_result);
}

Result<> exec_environment(Peer& peer, int id, const Json& /*request*/) {
  const Ports& ports = *peer.engine.ports;
  TRY(const SharedSettings settings, ports.settings());
  TRY(const Environment environment,
      ports.exec_environment(agent::without_key(peer.caller.environment, *settings),
                             Deadline::after(limits::sending)));
  peer.answer(id, Json{{"variables", environment.variables}});
  return {};
}

Result<> mcp_address(Peer& peer, int id, const Json& request) {
  TRY(const Caller caller, caller_of(peer, request));
  TRY(const SharedSettings settings, peer.engine.ports->settings());
  ENSURE(check_agent(*settings, caller));
  peer.answer(id, peer.engine.mcp->address(caller.agent, caller.environment, peer.engine.ports->settings));
  return {};
}

}  // namespace offstage::daemon
