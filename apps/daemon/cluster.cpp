#include <algorithm>
#include <array>

#include <unistd.h>

#include "apps/daemon/network.hpp"
#include "apps/daemon/operations.hpp"
#include "messages/text/text.hpp"
#include "platform/tls/credentials.hpp"

namespace offstage::daemon {
namespace {

using Change = std::function<Result<>()>;

/// `Finish` answers once a session's windows have closed, or been kept.
void restart_once_settled(Peer& peer, int id, const Change& change, std::vector<SessionInfo> sessions) {
  const auto unfinished = std::ranges::find_if(sessions, [](const SessionInfo& session) {
    return session.state < SessionState::done || session.unsaved_work;
  });
  if (unfinished != sessions.end()) {
    return peer.answer(
        id,
        fail(ErrorCode::busy,
             "the daemon has to restart for this, and the session {} ({}) has not finished. Stop or dismiss "
             "it first. Nothing was changed.",
             unfinished->id.text, quote(unfinished->name)));
  }
  if (!sessions.empty()) {
    const msg::Finish finish{sessions.back().id};
    return request_then(peer.self, peer.engine.supervisor, finish,
                        [&peer, id, change, sessions](const Result<SessionInfo>& settled) mutable {
                          sessions.pop_back();
                          if (settled && settled->unsaved_work) sessions.push_back(*settled);
                          restart_once_settled(peer, id, change, std::move(sessions));
                        });
  }
  peer.answer(id, change().map([&peer] {
    *peer.engine.restarts = true;
    caf::anon_send(peer.engine.supervisor, msg::Shutdown{.force = true});
    return Json::object();
  }));
}

/// CAF takes up its networking only at the start, so the engine starts again. `change` is made once it is
/// known that no work is lost by that.
Result<> restart_after(Peer& peer, int id, const Change& change) {
  request_then(peer.self, peer.engine.supervisor, msg::GetStatus{},
               [&peer, id, change](const ReplyTo<msg::GetStatus>& sessions) {
                 sessions ? restart_once_settled(peer, id, change, *sessions)
                          : peer.answer(id, failure(sessions));
               });
  return {};
}

Result<> replace_credentials(Peer& peer, int id, const tls::Credentials& credentials) {
  return restart_after(peer, id, [credentials, file = tls::credentials_file(peer.engine.places)] {
    return credentials.write(file);
  });
}

std::string host_name() {
  std::array<char, HOST_NAME_MAX + 1> name{};
  ::gethostname(name.data(), HOST_NAME_MAX);
  return name.data();
}

Json encode_nodes(std::vector<NodeInfo> nodes, const std::optional<tls::Credentials>& credentials) {
  for (const std::string& name : credentials ? credentials->invited : std::set<std::string>{}) {
    if (std::ranges::count(nodes, name, &NodeInfo::name) == 0) nodes.push_back({name});
  }
  std::ranges::sort(nodes.begin() + 1, nodes.end(), {}, &NodeInfo::name);
  Json list = Json::array();
  for (const auto& [name, up, slots, sessions, problem] : nodes) {
    list.push_back({{"name", name},
                    {"state", up ? "up" : "down"},
                    {"sessions", sessions},
                    {"slots", slots},
                    {"problem", problem}});
  }
  return {{"nodes", std::move(list)}, {"address", credentials ? to_string(credentials->address) : ""}};
}

}  // namespace

Result<> cluster_init(Peer& peer, int id, const Json& request) {
  TRY(const auto address, posix::Endpoint::parse(request.at("listen").get<std::string>()));
  TRY(auto credentials, tls::own_credentials(peer.engine.places));
  if (credentials && !credentials->coordinates())
    return fail(ErrorCode::bad_request,
                "this node is a member of a cluster. Run `offstage cluster leave` first.");
  if (!credentials || credentials->address.port != address.port) ENSURE(posix::check_listenable(address));
  // A cluster that moves keeps its authority, so that its members' certificates stay good.
  if (!credentials) {
    TRY(credentials, tls::Credentials::found(address));
  }
  credentials->address = address;
  return replace_credentials(peer, id, *credentials);
}

Result<> cluster_invite(Peer& peer, int id, const Json& request) {
  TRY(auto own, tls::own_credentials(peer.engine.places));
  if (!own || !own->coordinates())
    return fail(ErrorCode::bad_request,
                "only the coordinating node invites. `offstage cluster init` makes this one such.");
  posix::Endpoint address = own->address;
  if (address.host == "0.0.0.0" || address.host == "::") address.host = host_name();
  if (const std::string given = request.value("address", ""); !given.empty()) {
    TRY(address, posix::Endpoint::parse(given));
  }
  TRY(const tls::Credentials invitation, own->invite(request.at("name"), address));
  ENSURE(invitation.write(request.at("out").get<std::string>()));
  ENSURE(own->write(tls::credentials_file(peer.engine.places)));
  peer.answer(id, Json{{"name", invitation.name}, {"address", to_string(address)}, {"file", request["out"]}});
  return {};
}

Result<> cluster_join(Peer& peer, int id, const Json& request) {
  TRY(const auto invitation, tls::Credentials::read(request.at("file").get<std::string>()));
  if (invitation.coordinates())
    return fail(ErrorCode::bad_request,
                "that file is a coordinating node's own. `offstage cluster invite` makes an invitation.");
  TRY(const auto own, tls::own_credentials(peer.engine.places));
  if (own && own->coordinates())
    return fail(ErrorCode::bad_request,
                "this node coordinates a cluster. Run `offstage cluster leave` first.");
  return replace_credentials(peer, id, invitation);
}

Result<> cluster_leave(Peer& peer, int id, const Json& /*request*/) {
  return restart_after(peer, id, [places = peer.engine.places]() -> Result<> {
    std::error_code error;
    std::filesystem::remove(key_copy(places.runtime), error);
    if (std::filesystem::remove(tls::credentials_file(places), error)) return {};
    return fail(ErrorCode::bad_request, "{}", error ? error.message() : "this node is in no cluster");
  });
}

Result<> cluster_nodes(Peer& peer, int id, const Json& /*request*/) {
  TRY(const auto credentials, tls::own_credentials(peer.engine.places));
  peer.relay(id, peer.engine.supervisor, msg::GetNodes{}, [credentials](std::vector<NodeInfo> nodes) {
    return encode_nodes(std::move(nodes), credentials);
  });
  return {};
}

}  // namespace offstage::daemon
