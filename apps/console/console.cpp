#include "apps/console/console.hpp"

#include <httplib.h>

#include "apps/console/bridge.hpp"
#include "apps/http/server.hpp"
#include "embedded/page.hpp"
#include "messages/wire/encode.hpp"

namespace offstage::console {
namespace {

using httplib::Request;
using httplib::Response;

/// Trusted Types make the browser itself refuse to turn any string into markup.
constexpr const char* content_policy =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'";

void serve_file(std::string_view name, Response& response) {
  static const std::map<std::string_view, const char*> types{{".html", "text/html; charset=utf-8"},
                                                             {".css", "text/css; charset=utf-8"},
                                                             {".js", "text/javascript; charset=utf-8"},
                                                             {".svg", "image/svg+xml"}};
  const auto* file = std::ranges::find(embedded::page, name, [](const auto& one) { return one.first; });
  if (file == std::end(embedded::page)) {
    response.status = 404;
    return;
  }
  response.set_header("Content-Security-Policy", content_policy);
  response.set_content(file->second.data(), file->second.size(), types.at(name.substr(name.rfind('.'))));
}

void answer(Response& response, const Result<Json>& result) {
  // httplib would compress JSON, which on loopback only costs time.
  response.set_content(
      json_line(result ? Json{{"result", *result}} : Json{{"error", encode(result.error())}}),
      "application/x-ndjson");
}

void serve_stream(Bridge& bridge, const std::string& name, Response& response) {
  const auto stream = bridge.open_stream(name);
  if (!stream) {
    response.status = 503;
    return answer(response, failure(stream));
  }
  response.set_chunked_content_provider("application/x-ndjson",
                                        [stream = *stream](std::size_t /*offset*/, httplib::DataSink& sink) {
                                          const std::string_view bytes = stream->read();
                                          return !bytes.empty() && sink.write(bytes.data(), bytes.size());
                                        });
}

void add_routes(httplib::Server& server, Bridge& bridge) {
  server.Get("/", [](const Request& /*request*/, Response& response) { serve_file("index.html", response); });
  server.Get(R"(/page/([a-z]+\.(?:css|js|svg)))", [](const Request& request, Response& response) {
    serve_file(request.matches.str(1), response);
  });
  server.Get(R"(/stream/([\w-]{1,64}))", [&bridge](const Request& request, Response& response) {
    serve_stream(bridge, request.matches.str(1), response);
  });
  server.Post(R"(/stream/([\w-]{1,64}))", [&bridge](const Request& request, Response& response) {
    answer(response, parse_json(request.body).and_then([&](const Json& requests) {
      return bridge.send_on(request.matches.str(1), requests);
    }));
  });
  server.Post("/ask", [&bridge](const Request& request, Response& response) {
    answer(response, parse_json(request.body).and_then([&](const Json& json) { return bridge.ask(json); }));
  });
}

}  // namespace

Console::Console(const posix::Backend& backend)
    : memory_{backend.places.runtime / "console"}, bridge_{std::make_unique<Bridge>(backend)} {}

Console::~Console() { bridge_->close_streams(); }

Result<> Console::listen(int port) {
  TRY(auto server, http::Server::start({port, memory_, "/page/"},
                                       [this](httplib::Server& routes) { add_routes(routes, *bridge_); }));
  bridge_->close_streams();
  server_ = std::move(server);
  return {};
}

int Console::port() const { return server_->port(); }

std::string Console::address() const {
  return fmt::format("{}/?token={}", server_->origin(), server_->token());
}

}  // namespace offstage::console
