#include "apps/mcp/http/routes.hpp"

#include <httplib.h>

#include "apps/mcp/http/exchange.hpp"

namespace offstage::mcp {
namespace {

constexpr const char* session_header = "Mcp-Session-Id";
constexpr const char* version_header = "MCP-Protocol-Version";
/// Only a stream can tell that its client has gone, so a request that takes longer becomes one.
constexpr Duration beat{250};

enum Status : std::uint16_t {
  ok = 200,
  accepted = 202,
  bad_request = 400,
  not_found = 404,
  not_allowed = 405
};

void respond(httplib::Response& response, int status, const Json& message) {
  response.status = status;
  response.set_content(json_line(message), "application/json");
}

/// The stateless generation repeats the body in headers, for proxies, and the two must agree.
std::optional<Json> header_fault(const httplib::Request& request, const Json& message) {
  const Json& version = at(message, {"params", "_meta", version_key});
  if (version.is_null()) return envelope_fault(message);
  const Json& method = at(message, {"method"});
  std::vector<std::pair<const char*, Json>> repeated{{version_header, version}, {"Mcp-Method", method}};
  if (method == "tools/call") repeated.emplace_back("Mcp-Name", at(message, {"params", "name"}));
  for (const auto& [header, value] : repeated) {
    if (request.get_header_value_count(header) == 1 && value == request.get_header_value(header)) continue;
    return error_message(at(message, {"id"}), RpcError::header_mismatch,
                         fmt::format("the {} header does not match the body", header));
  }
  return std::nullopt;
}

int status_of(const Json& reply, Generation generation) {
  const Json& code = at(reply, {"error", "code"});
  if (code == Json(RpcError::invalid_request)) return bad_request;
  if (code.is_null() || generation == Generation::handshake) return ok;
  return code == Json(RpcError::method_not_found) ? not_found : bad_request;
}

/// Sends the rest as server-sent events. Nothing can be resumed, so a client that goes cancels its call.
void stream(httplib::Response& response, Hub& hub, const std::string& id,
            const std::shared_ptr<Exchange>& exchange, Exchange::News first) {
  const auto provide = [exchange, news = std::move(first)](std::size_t /*offset*/,
                                                           httplib::DataSink& sink) mutable {
    std::string events = news.messages.empty() ? ":\n\n" : "";
    for (const Json& message : news.messages)
      events += fmt::format("event: message\ndata: {}\n", json_line(message));
    if (!sink.write(events.data(), events.size())) return false;
    if (news.last) {
      sink.done();
    } else {
      news = exchange->take(beat);
    }
    return true;
  };
  response.set_chunked_content_provider("text/event-stream", provide, [&hub, id, exchange](bool /*success*/) {
    hub.with(id, [&](Server& server) {
      server.cancel_if(
          [&](const Call& call) { return !call.parked() && call.request().channel == exchange; });
    });
  });
}

void answer(httplib::Response& response, Hub& hub, const std::string& id, const Json& message) {
  const auto exchange = std::make_shared<Exchange>();
  if (!hub.with(id, [&](Server& server) { server.on_message(message, exchange); })) {
    return respond(response, not_found,
                   error_message({}, RpcError::invalid_request, "that session has ended. Initialize again."));
  }
  const bool is_request = message.contains("method") && !at(message, {"id"}).is_null();
  Exchange::News news = exchange->take(is_request ? beat : Duration{});
  if (news.last && news.messages.size() == 1) {
    const Generation generation = id.empty() ? Generation::stateless : Generation::handshake;
    return respond(response, status_of(news.messages.front(), generation), news.messages.front());
  }
  if (is_request) return stream(response, hub, id, exchange, std::move(news));
  response.status = accepted;
}

void post(const httplib::Request& request, httplib::Response& response, Hub& hub) {
  const auto message = parse_json(request.body);
  if (!message)
    return respond(response, bad_request, error_message({}, RpcError::parse_error, message.error().message));
  if (at(*message, {"method"}) == "initialize") {
    const std::string id = hub.open();
    response.set_header(session_header, id);
    return answer(response, hub, id, *message);
  }
  const std::string version = request.get_header_value(version_header);
  if (generation_of(*message) == Generation::stateless ||
      (!version.empty() && !is_handshake_version(version))) {
    // Stateless clients share a server, so one must not cancel by id: it closes its stream instead.
    if (message->contains("method") && !message->contains("id")) return void(response.status = accepted);
    if (const auto fault = header_fault(request, *message)) return respond(response, bad_request, *fault);
    return answer(response, hub, "", *message);
  }
  const std::string id = request.get_header_value(session_header);
  if (!id.empty()) return answer(response, hub, id, *message);
  respond(response, bad_request,
          error_message(at(*message, {"id"}), RpcError::invalid_request,
                        fmt::format("the {} header is missing. Initialize first.", session_header)));
}

}  // namespace

void add_routes(httplib::Server& http, Hub& hub) {
  http.Post(http_path, [&hub](const httplib::Request& request, httplib::Response& response) {
    post(request, response, hub);
  });
  http.Delete(http_path, [&hub](const httplib::Request& request, httplib::Response& response) {
    response.status = hub.close(request.get_header_value(session_header)) ? ok : not_found;
  });
  // The server has nothing to say outside a request.
  http.Get(http_path, [](const httplib::Request& /*request*/, httplib::Response& response) {
    response.status = not_allowed;
    response.set_header("Allow", "POST, DELETE");
  });
}

}  // namespace offstage::mcp
