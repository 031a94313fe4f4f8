#pragma once

#include <functional>
#include <memory>
#include <string>
#include <thread>

#include "platform/posix/files.hpp"

namespace httplib {
class Server;
}

namespace offstage::http {

/// An HTTP server on loopback, with a thread for each connection. Before any handler runs it refuses a `Host`
/// that is not loopback, an `Origin` that is not its own, and a request without its token, which comes as
/// `Authorization: Bearer …` or as the parameter `token`.
class Server {
 public:
  struct Options {
    /// 0: the one that it had last time if that is free, else any.
    int port = 0;
    /// Keeps the port and the token, so that clients find the server again after a restart.
    posix::Path memory;
    /// Paths that start with this need no token. Empty: there are none.
    std::string public_prefix;
  };

  /// `add_routes` registers the handlers, and then the server listens.
  static Result<std::unique_ptr<Server>> start(const Options& options,
                                               const std::function<void(httplib::Server&)>& add_routes);

  Server();
  Server(const Server&) = delete;
  /// Waits for the handlers that are running, so the owner ends its streams first.
  ~Server();

  int port() const { return port_; }
  const std::string& token() const { return token_; }
  /// `http://127.0.0.1:PORT`
  std::string origin() const;

 private:
  class Listener;

  Result<> bind(const Options& options);

  std::unique_ptr<Listener> listener_;
  int port_ = 0;
  std::string token_;
  std::jthread thread_;
};

}  // namespace offstage::http
