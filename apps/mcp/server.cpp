#include "apps/mcp/server.hpp"

#include <algorithm>

#include "messages/text/text.hpp"
#include "messages/tools/table.hpp"

namespace offstage::mcp {

void Server::on_message(const Json& message, const std::shared_ptr<Channel>& channel) {
  const Json& id = at(message, {"id"});
  const Json& method = at(message, {"method"});
  if (method.is_null() && (message.contains("result") || message.contains("error"))) {
    for (Lane& lane : lanes_) lane.take_response(message);
  } else if (!method.is_string() || id.is_structured() || id.is_boolean()) {
    channel->send(error_message(id.is_string() || id.is_number() ? id : Json{}, RpcError::invalid_request,
                                "a message must be one JSON object, with a method and a plain id"));
  } else if (!id.is_null()) {
    try {
      on_request(message, channel);
    } catch (const Json::exception& malformed) {
      channel->send(error_message(id, RpcError::invalid_params, malformed.what()));
    }
  } else if (method == "notifications/cancelled") {
    cancel_if([&](const Call& call) { return call.request().id == at(message, {"params", "requestId"}); });
  }
}

void Server::cancel_if(const std::function<bool(const Call&)>& chosen) {
  for (Lane& lane : lanes_) lane.cancel_if(chosen);
}

void Server::watch(std::vector<pollfd>& sources, Clock::time_point& until) const {
  for (const Lane& lane : lanes_) {
    sources.push_back({lane.fd(), POLLIN});
    for (const Call& call : lane.calls()) until = std::min(until, call.due());
  }
}

void Server::pump() {
  for (Lane& lane : lanes_) lane.pump();
  lanes_.remove_if(std::mem_fn(&Lane::spent));
}

bool Server::has_calls() const {
  return std::ranges::any_of(lanes_, [](const Lane& lane) { return !lane.calls().empty(); });
}

void Server::on_request(const Json& message, const std::shared_ptr<Channel>& channel) {
  const std::string method = message["method"];
  const Generation generation = method == "initialize" ? Generation::handshake : generation_of(message);
  const auto answer = [&](Json result) {
    channel->send(result_message(message["id"], std::move(result), generation));
  };
  if (generation == Generation::stateless) {
    if (const auto fault = envelope_fault(message)) return channel->send(*fault);
    if (method == "server/discover") return answer(discover_result());
  } else if (method == "initialize") {
    capabilities_ = at(message, {"params", "capabilities"});
    return answer(initialize_result(message.value("params", Json::object())));
  } else if (method == "ping") {
    return answer(Json::object());
  }
  if (method == "tools/call") return call_tool(message, channel);
  if (method == "tools/list") {
    // With broken settings the tools are still listed, so that calling one tells what is wrong.
    const auto settings = client_.settings().value_or(std::make_shared<const Settings>());
    return answer(tool_list(*settings, client_.agent, generation));
  }
  channel->send(
      error_message(message["id"], RpcError::method_not_found, "there is no method " + quote(method)));
}

void Server::call_tool(const Json& message, const std::shared_ptr<Channel>& channel) {
  const Json& params = message.at("params");
  const Generation generation = generation_of(message);
  const Json& capabilities =
      generation == Generation::stateless ? at(params, {"_meta", capabilities_key}) : capabilities_;
  const Request request{.id = message["id"],
                        .channel = channel,
                        .generation = generation,
                        .tool = params.at("name"),
                        .arguments = at(params, {"arguments"}),
                        .progress_token = at(params, {"_meta", "progressToken"}),
                        .can_elicit = can_elicit(capabilities)};
  if (const auto spec = tool::find_spec(request.tool); !spec)
    return channel->send(error_message(request.id, RpcError::invalid_params, spec.error().message));
  if (at(params, {"requestState"}).is_null()) {
    if (const auto started = start(request); !started)
      channel->send(result_message(request.id, call_result(failure(started)), generation));
  } else if (std::ranges::none_of(lanes_, [&](Lane& lane) { return lane.resume(request, params); })) {
    channel->send(error_message(request.id, RpcError::invalid_params,
                                "requestState: it was used already, has expired, or is for another call"));
  }
}

Result<> Server::start(Request request) {
  Json arguments = request.arguments;
  std::string session = client_.session;
  if (request.generation == Generation::stateless && arguments.contains("session")) {
    const Json name = arguments["session"];
    if (!name.is_string() && !name.is_null()) return fail(ErrorCode::bad_request, "session: must be a text");
    // The prefix keeps a client out of the sessions of the person and of other agents.
    if (name.is_string() && !name.get<std::string>().empty())
      session = fmt::format("mcp:{}:{}", client_.agent, name.get<std::string>());
    arguments.erase("session");
  }
  TRY(Lane * lane, lane_for(request.tool == tool::task_tool ? "" : session));
  Json operation{{"op", "call"},
                 {"tool", request.tool},
                 {"arguments", std::move(arguments)},
                 {"session", session},
                 {"own_session", client_.holds_session && session == client_.session},
                 {"agent", client_.agent},
                 {"image", true}};
  // Otherwise a client that has been stopped could go on under another name.
  if (session != client_.session) operation["parent"] = client_.session;
  lane->start(std::move(request), std::move(operation));
  return {};
}

Result<Lane*> Server::lane_for(const std::string& session) {
  for (Lane& lane : lanes_) {
    if (!session.empty() && lane.session() == session && lane.fd() >= 0) return &lane;
  }
  TRY(client::Link link, client_.connect());
  return &lanes_.emplace_back(std::move(link), session, session == client_.session);
}

}  // namespace offstage::mcp
