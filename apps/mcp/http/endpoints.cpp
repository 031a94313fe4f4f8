#include "apps/mcp/http/endpoints.hpp"

#include <fmt/format.h>

#include "apps/mcp/http/routes.hpp"
#include "platform/posix/places.hpp"

namespace offstage::mcp {

struct Endpoints::Endpoint {
  explicit Endpoint(Client pattern) : hub{std::move(pattern)} {}
  /// The server waits for its streams, and they end with their calls.
  ~Endpoint() { hub.close_all(); }

  Hub hub;
  store::OwnRegistry::Reservation port;
  std::unique_ptr<http::Server> server;
};

Endpoints::Endpoints(std::shared_ptr<store::OwnRegistry> own) : own_{std::move(own)} {}
Endpoints::~Endpoints() = default;

Result<Json> Endpoints::address(const std::string& agent, const Environment& environment,
                                const SettingsSource& settings) {
  const std::scoped_lock lock{mutex_};
  std::unique_ptr<Endpoint>& endpoint = endpoints_[agent];
  if (!endpoint) {
    // HTTP clients reach the engine as any other does, through the daemon's socket.
    auto made =
        std::make_unique<Endpoint>(Client{.agent = agent, .settings = settings, .connect = [environment] {
                                            return client::Link::connect(environment);
                                          }});
    // An agent's name may hold any character.
    const std::vector<unsigned char> bytes(agent.begin(), agent.end());
    const auto memory =
        posix::Places::of(environment).runtime / fmt::format("mcp-{:02x}", fmt::join(bytes, ""));
    TRY(made->server,
        http::Server::start({.memory = memory}, [&](httplib::Server& http) { add_routes(http, made->hub); }));
    made->port = own_->reserve_port(made->server->port());
    endpoint = std::move(made);
  }
  return Json{{"url", endpoint->server->origin() + http_path}, {"token", endpoint->server->token()}};
}

}  // namespace offstage::mcp
