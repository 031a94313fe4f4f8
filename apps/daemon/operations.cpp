#include "apps/daemon/operations.hpp"

#include <unistd.h>

#include "apps/daemon/views.hpp"
#include "apps/daemon/whole_number.hpp"
#include "messages/text/text.hpp"
#include "platform/posix/installation.hpp"

namespace offstage::daemon {
namespace {

Json nothing() { return Json::object(); }

/// A client of another version is given no work, but can still look and stop.
Result<> check_version(const Json& request) {
  const std::string theirs = request.value("version", std::string{posix::version()});
  if (theirs == posix::version()) return {};
  return fail(
      ErrorCode::unavailable,
      "this client is Offstage {}, and the running daemon is {}. The person must run offstage shutdown "
      "once its sessions are done, and restart a client that is the older.",
      quote(theirs), posix::version());
}

Result<> hello(Peer& peer, int id, const Json& request) {
  peer.caller.environment = {request.at("variables").get<Variables>(), request.at("working_folder")};
  peer.answer(id, nothing());
  peer.engine.views->offer_bar(peer.caller.environment);
  return {};
}

Result<> cancel(Peer& peer, int id, const Json& request) {
  TRY(const int earlier, whole_number(request.at("request"), "request"));
  if (const auto canceller = peer.cancellers.extract(earlier)) canceller.mapped()();
  peer.answer(id, nothing());
  return {};
}

Result<> subscribe(Peer& peer, int id, const Json& request) {
  const auto scope = [&](const char* field) {
    return parse_enum<Scope>(request.value(field, "none")).value_or(Scope::none);
  };
  const msg::Subscribe subscription{caf::actor_cast<SubscriberActor>(peer.self), peer.caller.client,
                                    scope("events"), scope("approvals")};
  for (const Json& process : request.value("terminal", Json::array())) {
    TRY(const int pid, whole_number(process, "terminal"));
    peer.reservations.push_back(peer.engine.own->reserve_process(pid));
  }
  peer.relay(id, peer.engine.supervisor, subscription, nothing);
  return {};
}

Result<> status(Peer& peer, int id, const Json& /*request*/) {
  peer.relay(id, peer.engine.supervisor, msg::GetStatus{}, [](const std::vector<SessionInfo>& sessions) {
    return Json{{"pid", ::getpid()}, {"outdated", posix::was_replaced()}, {"sessions", encode(sessions)}};
  });
  return {};
}

Result<> log(Peer& peer, int id, const Json& request) {
  peer.answer(id, peer.engine.ports->store->read_journal(request.at("session").get<std::string>())
                      .map([](const auto& feed) { return Json{{"entries", encode(feed)}}; }));
  return {};
}

Result<> stop(Peer& peer, int id, const Json& request) {
  msg::Stop message;
  if (!request.value("all", false)) message.session = request.at("session");
  peer.relay(id, peer.engine.supervisor, message, [](const std::vector<SessionInfo>& stopped) {
    Json sessions = encode(stopped);
    for (std::size_t index = 0; index < stopped.size(); ++index)
      sessions[index]["summary"] = stopped[index].progress.summary();
    return Json{{"sessions", std::move(sessions)}};
  });
  return {};
}

Result<> dismiss(Peer& peer, int id, const Json& request) {
  peer.relay(id, peer.engine.supervisor, msg::Dismiss{request.at("session")}, nothing);
  return {};
}

Result<> shutdown(Peer& peer, int id, const Json& request) {
  peer.relay(id, peer.engine.supervisor, msg::Shutdown{request.value("force", false)},
             [] { return Json{{"pid", ::getpid()}}; });
  return {};
}

}  // namespace

Result<> start_operation(Peer& peer, int id, const Json& request) {
  static const std::map<std::string, Result<> (*)(Peer&, int, const Json&)> operations{
      {"hello", hello},
      {"do", do_goal},
      {"exec_environment", exec_environment},
      {"mcp_address", mcp_address},
      {"call", call_tool},
      {"replay", replay},
      {"review", review_workflow},
      {"save", save_workflow},
      {"cancel", cancel},
      {"subscribe", subscribe},
      {"status", status},
      {"log", log},
      {"stop", stop},
      {"dismiss", dismiss},
      {"approvals", approvals},
      {"decide", decide},
      {"autopilot", autopilot},
      {"picture", picture},
      {"shutdown", shutdown},
      {"cluster_init", cluster_init},
      {"cluster_invite", cluster_invite},
      {"cluster_join", cluster_join},
      {"cluster_leave", cluster_leave},
      {"cluster_nodes", cluster_nodes},
      {"downloads", downloads},
      {"watch", watch},
      {"takeover", take_over},
      {"hand", by_hand},
      {"controls", list_controls},
      {"evidence", show_evidence},
      {"history", history},
      {"preview", show_preview},
      {"console", console_address}};
  const std::string name = request.at("op");
  const auto operation = operations.find(name);
  if (operation == operations.end())
    return fail(ErrorCode::bad_request, "the daemon has no operation {}", quote(name));
  if (name == "call" || name == "replay" || name == "do") {
    ENSURE(check_version(request));
    peer.engine.views->await_bar();
  }
  return operation->second(peer, id, request);
}

}  // namespace offstage::daemon
