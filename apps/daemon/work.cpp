
#include "apps/daemon/operations.hpp"
#include "messages/text/fold.hpp"
#include "messages/text/text.hpp"
#include "messages/tools/parse.hpp"
#include "platform/image/codec.hpp"
#include "platform/posix/files.hpp"

namespace offstage::daemon {
namespace {

/// What a client wants of a tool's result beyond its text.
struct Wishes {
  bool nodes = false;
  /// The image's bytes, in base64.
  bool image = false;
  /// The file that takes the image.
  posix::Path out;
};

Json encode_result(ToolResult result, const Wishes& wishes) {
  if (result.image && !wishes.out.empty()) {
    if (const auto saved = posix::replace_file(wishes.out, result.image->bytes); !saved)
      result = ToolResult::of(saved.error());
  }
  if (!wishes.nodes) result.nodes.reset();
  Json json = encode(result);
  if (result.image && wishes.image) json["image"]["data"] = image::base64(result.image->bytes);
  return json;
}

}  // namespace

Result<Caller> caller_of(const Peer& peer, const Json& request) {
  Caller caller = peer.caller;
  caller.agent = request.value("agent", caller.agent);
  if (request.value("local", false)) caller.local = true;
  if (request.contains("preset")) {
    caller.preset = parse_enum<Preset>(request["preset"].get<std::string>());
    if (!caller.preset)
      return fail(ErrorCode::bad_request, "{} is not a preset", quote(request["preset"].get<std::string>()));
  }
  return caller;
}

Result<> call_tool(Peer& peer, int id, const Json& request) {
  if (request.at("tool") == tool::task_tool) return call_task_tool(peer, id, request);
  msg::CallIn message;
  TRY(message.call.call,
      tool::parse(request.at("tool").get<std::string>(), request.value("arguments", Json{})));
  TRY(message.call.caller, caller_of(peer, request));
  message.spec = {.kind = request.value("own_session", false) ? SessionKind::connection : SessionKind::named,
                  .name = request.at("session"),
                  .caller = message.call.caller};
  message.spec.parent = request.value("parent", "");
  message.spec.node = request.value("node", "");
  const Wishes wishes{request.value("nodes", false), request.value("image", false), request.value("out", "")};
  const std::string extension = lower_case(wishes.out.extension().string());
  if (!wishes.out.empty() && extension != ".jpg" && extension != ".jpeg")
    message.call.image_format = ImageFormat::png;

  peer.cancellers[id] = [cancel = message.call.cancel] { cancel.request_stop(); };
  peer.relay(id, peer.engine.supervisor, std::move(message),
             [wishes](ToolResult result) { return encode_result(std::move(result), wishes); });
  return {};
}

}  // namespace offstage::daemon
