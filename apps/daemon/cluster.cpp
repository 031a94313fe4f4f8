#include <array>
#include <fstream>

#include <unistd.h>

#include "apps/daemon/operations.hpp"
#include "messages/text/text.hpp"
#include "platform/image/codec.hpp"
#include "platform/posix/fd.hpp"
#include "platform/store/session_folders.hpp"
#include "platform/tls/credentials.hpp"

namespace offstage::daemon {
namespace {

/// CAF takes up its networking only at the start, so the engine starts again. `change` is made once it is
/// known that no work is lost by that.
Result<> restart_after(Peer& peer, int id, const std::function<Result<>()>& change) {
  const auto restart = [&peer, change](const std::vector<SessionInfo>& sessions) -> Result<Json> {
    for (const SessionInfo& session : sessions) {
      if (session.state >= SessionState::done && !session.unsaved_work) continue;
      return fail(
          ErrorCode::busy,
          "the daemon has to restart for this, and the session {} ({}) has not finished. Stop or dismiss "
          "it first. Nothing was changed.",
          session.id.text, quote(session.name));
    }
    ENSURE(change());
    *peer.engine.restarts = true;
    caf::anon_send(peer.engine.supervisor, msg::Shutdown{.force = true});
    return Json::object();
  };
  request_then(peer.self, peer.engine.supervisor, msg::GetStatus{},
               [&peer, id, restart](const ReplyTo<msg::GetStatus>& sessions) {
                 peer.answer(id, sessions.and_then(restart));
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

Result<Json> encode_part(const FilePart& part, const std::string& out) {
  Json json{{"files", Json::array()}, {"size", part.bytes.size()}};
  for (const auto& [name, size] : part.files) {
    if (is_plain_name(name)) json["files"].push_back({{"name", name}, {"size", size}});
  }
  if (out.empty()) json["data"] = image::base64(part.bytes);
  if (!out.empty() && !(std::ofstream{out, std::ios::app} << part.bytes << std::flush))
    return posix::fail_errno("write " + quote(out));
  return json;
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

Result<> downloads(Peer& peer, int id, const Json& request) {
  msg::FetchFile fetch{request.at("node"),
                       {request.at("session")},
                       {request.value("name", ""), request.value("offset", std::uint64_t{})}};
  const auto answer = [&peer, id, out = request.value("out", "")](const Result<FilePart>& part) {
    peer.answer(id, part.and_then([&out](const FilePart& got) { return encode_part(got, out); }));
  };
  if (fetch.node == this_node) {
    answer(store::read_session_folder(peer.engine.places, fetch.session, fetch.query));
  } else if (peer.engine.gateway && is_remote_id(fetch.session)) {
    request_then(peer.self, peer.engine.gateway, std::move(fetch), answer);
  } else {
    return fail(ErrorCode::bad_request, "this node has run no session {} on {}", quote(fetch.session.text),
                quote(fetch.node));
  }
  return {};
}

}  // namespace offstage::daemon
