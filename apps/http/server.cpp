#include "apps/http/server.hpp"

#include <array>
#include <future>
#include <list>
#include <sstream>

#include <fmt/format.h>
#include <httplib.h>
#include <openssl/crypto.h>
#include <openssl/rand.h>

namespace offstage::http {
namespace {

constexpr const char* loopback = "127.0.0.1";
constexpr std::size_t token_bytes = 24;
constexpr std::size_t longest_body = std::size_t{64} << 20;
constexpr std::size_t most_connections = 256;
constexpr int backlog = 128;

/// httplib's own pool has eight threads, and each stream or idle connection holds one.
class ThreadEach final : public httplib::TaskQueue {
 public:
  /// `void`, and from httplib 0.15 whether the connection was taken.
  using Taken = decltype(std::declval<httplib::TaskQueue&>().enqueue({}));

  Taken enqueue(std::function<void()> connection) override {
    while (!make_room()) running_.front().wait_for(std::chrono::milliseconds{50});
    running_.push_back(std::async(std::launch::async, std::move(connection)));
    return static_cast<Taken>(true);
  }

  void shutdown() override { running_.clear(); }

 private:
  bool make_room() {
    running_.remove_if(
        [](const auto& one) { return one.wait_for(std::chrono::seconds{0}) == std::future_status::ready; });
    return running_.size() < most_connections;
  }

  std::list<std::future<void>> running_;
};

Result<std::string> fresh_token() {
  std::array<unsigned char, token_bytes> bytes{};
  if (RAND_bytes(bytes.data(), bytes.size()) != 1)
    return fail(ErrorCode::unavailable, "the system has no random numbers for a token");
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

bool same_secret(std::string_view given, std::string_view secret) {
  return given.size() == secret.size() && CRYPTO_memcmp(given.data(), secret.data(), secret.size()) == 0;
}

/// The status and the reason for which a request is refused. Any port is taken in `Host`, for the sake of a
/// forwarded one.
std::optional<std::pair<int, std::string_view>> refusal(const httplib::Request& request,
                                                        const std::string& token, std::string_view open) {
  const std::string host = request.get_header_value("Host");
  const std::string name = host.substr(0, host.rfind(':'));
  if (name != loopback && name != "localhost") return {{403, "This server answers only to 127.0.0.1."}};
  if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host)
    return {{403, "Other sites may not call this server."}};
  if ((!open.empty() && request.path.starts_with(open)) ||
      same_secret(request.get_header_value("Authorization"), "Bearer " + token) ||
      same_secret(request.get_param_value("token"), token)) {
    return std::nullopt;
  }
  return {{401, "The token is missing or wrong. Use the address that offstage prints."}};
}

}  // namespace

class Server::Listener : public httplib::Server {
 public:
  /// httplib listens with a backlog of five, and a connection that finds it full waits a second.
  void lengthen_backlog() { ::listen(svr_sock_, backlog); }

  /// Unlike `stop`, this also works before the server has begun to run.
  void close() {
    const int socket = svr_sock_.exchange(INVALID_SOCKET);
    if (socket == INVALID_SOCKET) return;
    ::shutdown(socket, SHUT_RDWR);
    ::close(socket);
  }
};

Server::Server() : listener_{std::make_unique<Listener>()} {}

Server::~Server() { listener_->close(); }

std::string Server::origin() const { return fmt::format("http://{}:{}", loopback, port_); }

Result<> Server::bind(const Options& options) {
  int last_port = 0;
  std::istringstream{posix::read_file(options.memory).value_or("")} >> last_port >> token_;
  port_ = options.port != 0 ? options.port : last_port;
  if (port_ <= 0 || !listener_->bind_to_port(loopback, port_)) {
    if (options.port != 0)
      return fail(ErrorCode::unavailable, "port {} is in use. Choose another, or 0 for any.", options.port);
    port_ = listener_->bind_to_any_port(loopback);
    if (port_ <= 0) return fail(ErrorCode::unavailable, "no port on {} could be opened", loopback);
  }
  // Whoever has the old port may have been sent the old token.
  if (port_ != last_port || token_.size() != 2 * token_bytes) {
    TRY(token_, fresh_token());
    ENSURE(posix::replace_file(options.memory, fmt::format("{} {}\n", port_, token_)));
  }
  listener_->lengthen_backlog();
  return {};
}

Result<std::unique_ptr<Server>> Server::start(const Options& options,
                                              const std::function<void(httplib::Server&)>& add_routes) {
  auto server = std::make_unique<Server>();
  Listener& listener = *server->listener_;
  listener.new_task_queue = [] { return new ThreadEach; };
  // httplib's default, SO_REUSEPORT, would let a second daemon share the port.
  listener.set_socket_options([](int socket) {
    const int yes = 1;
    ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  listener.set_tcp_nodelay(true);
  // httplib polls a connection that is kept alive, holds up a shutdown for it, and would take the unread body
  // of a refused request for the next request.
  listener.set_keep_alive_max_count(1);
  listener.set_keep_alive_timeout(1);
  listener.set_payload_max_length(longest_body);
  listener.set_default_headers({{"Cache-Control", "no-store"},
                                {"Referrer-Policy", "no-referrer"},
                                {"X-Content-Type-Options", "nosniff"}});
  ENSURE(server->bind(options));
  listener.set_pre_routing_handler([token = server->token_, open = options.public_prefix](
                                       const httplib::Request& request, httplib::Response& response) {
    const auto refused = refusal(request, token, open);
    if (!refused) return httplib::Server::HandlerResponse::Unhandled;
    response.status = refused->first;
    response.set_content(fmt::format("{}\n", refused->second), "text/plain");
    return httplib::Server::HandlerResponse::Handled;
  });
  add_routes(listener);
  server->thread_ = std::jthread{[&listener] { listener.listen_after_bind(); }};
  return server;
}

}  // namespace offstage::http
