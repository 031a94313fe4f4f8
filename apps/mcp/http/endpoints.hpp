#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "messages/model/environment.hpp"
#include "messages/wire/json.hpp"
#include "platform/store/own_registry.hpp"

namespace offstage::mcp {

/// The daemon's HTTP addresses for MCP. Each agent has its own, with its own token, so that a client cannot
/// choose which agent it is. For any thread.
class Endpoints {
 public:
  explicit Endpoints(std::shared_ptr<store::OwnRegistry> own);
  ~Endpoints();

  /// The agent's `url` and `token`. It starts to listen at the first call, and its sessions take the
  /// environment of that call.
  Result<Json> address(const std::string& agent, const Environment& environment,
                       const SettingsSource& settings);

 private:
  struct Endpoint;

  std::shared_ptr<store::OwnRegistry> own_;
  std::mutex mutex_;
  std::map<std::string, std::unique_ptr<Endpoint>> endpoints_;
};

}  // namespace offstage::mcp
