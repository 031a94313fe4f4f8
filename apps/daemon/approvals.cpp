#include <algorithm>

#include "apps/daemon/operations.hpp"
#include "messages/text/text.hpp"
#include "platform/image/codec.hpp"

namespace offstage::daemon {

Result<> approvals(Peer& peer, int id, const Json& request) {
  const auto listed = [](const auto& list) { return Json{{"approvals", encode(list)}}; };
  if (request.value("standing", false)) {
    peer.relay(id, peer.engine.supervisor, msg::GetStanding{}, listed);
  } else {
    peer.relay(id, peer.engine.supervisor, msg::GetApprovals{}, listed);
  }
  return {};
}

Result<> decide(Peer& peer, int id, const Json& request) {
  const auto span = parse_enum<Span>(request.value("for", "once"));
  if (!span) return fail(ErrorCode::bad_request, "for: must be once, session or always");
  const msg::Decide decision{request.at("approval"),
                             {request.at("approved"), request.value("reason", ""), *span}};
  peer.relay(id, peer.engine.supervisor, decision, [] { return Json::object(); });
  return {};
}

Result<> autopilot(Peer& peer, int id, const Json& request) {
  const msg::SetAutopilot set{request.at("session"), request.at("on")};
  peer.relay(id, peer.engine.supervisor, set, [on = set.on] { return Json{{"autopilot", on}}; });
  return {};
}

Result<> picture(Peer& peer, int id, const Json& request) {
  const auto picture_of = [approval = ApprovalId{request.at("approval")}, out = request.value("out", "")](
                              const std::vector<ApprovalRequest>& waiting) -> Result<Json> {
    const auto found = std::ranges::find(waiting, approval, &ApprovalRequest::id);
    if (found == waiting.end() || !found->picture)
      return fail(ErrorCode::bad_request, "no request {} is waiting with a picture", quote(approval.text));
    if (out.empty()) return Json{{"mimeType", "image/jpeg"}, {"data", image::base64(found->picture->bytes)}};
    return posix::replace_file(out, found->picture->bytes).map([] { return Json::object(); });
  };
  request_then(peer.self, peer.engine.supervisor, msg::GetApprovals{},
               [&peer, id, picture_of](const ReplyTo<msg::GetApprovals>& waiting) {
                 peer.answer(id, waiting.and_then(picture_of));
               });
  return {};
}

}  // namespace offstage::daemon
