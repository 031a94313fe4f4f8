#include <fstream>

#include "apps/daemon/operations.hpp"
#include "messages/text/text.hpp"
#include "platform/image/codec.hpp"
#include "platform/posix/fd.hpp"
#include "platform/store/session_folders.hpp"

namespace offstage::daemon {
namespace {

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
