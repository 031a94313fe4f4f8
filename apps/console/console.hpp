#pragma once

#include <memory>
#include <string>

#include "platform/posix/backend.hpp"

namespace offstage::http {
class Server;
}

namespace offstage::console {

class Bridge;

/// Serves the console's page on loopback, and connects it to the daemon's socket like any other client.
class Console {
 public:
  explicit Console(const posix::Backend& backend);
  Console(const Console&) = delete;
  ~Console();

  /// Starts to listen, or moves to another port. 0 is any.
  Result<> listen(int port);

  int port() const;
  /// The page's address, with the token.
  std::string address() const;

 private:
  posix::Path memory_;
  std::unique_ptr<Bridge> bridge_;
  std::unique_ptr<http::Server> server_;
};

}  // namespace offstage::console
