#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <mutex>
#include <thread>

#include "messages/agent/chat.hpp"
#include "messages/wire/json.hpp"

namespace httplib {
class Server;
struct Request;
struct Response;
}  // namespace httplib

namespace offstage::test {

/// What the stand-in does with one request.
struct Act {
  enum class Kind : std::uint8_t { reply, raw, drop, hang };

  Kind kind = Kind::reply;
  agent::Reply reply;
  int status = 200;
  std::string body;
  std::string retry_after;

  static Act says(std::string text) { return {.reply = {std::move(text)}}; }
  static Act uses(std::string tool, const Json& arguments) {
    return {.reply = {.uses = {{"", std::move(tool), arguments.dump()}}}};
  }
  static Act raw(int status, std::string body, std::string retry_after = {}) {
    return {Kind::raw, {}, status, std::move(body), std::move(retry_after)};
  }
};

/// A model's server on loopback, for one conversation. It answers 400 to a request that breaks a rule of its
/// API, and otherwise follows a script.
class StandIn {
 public:
  static constexpr const char* key = "sk-stand-in-7c1f2a";

  StandIn(ModelApi api, std::deque<Act> script);
  ~StandIn();

  /// Its key is in the variable `MODEL_KEY`.
  Settings::Model settings() const;

  std::vector<Json> requests() const;
  /// How many requests hang now, with their client still connected.
  int hanging() const { return hanging_; }

 private:
  void serve(const httplib::Request& request, httplib::Response& response);
  Json anthropic_reply(const agent::Reply& reply);

  ModelApi api_;
  mutable std::mutex mutex_;
  std::deque<Act> script_;
  std::vector<Json> requests_;
  Json answered_;
  Json replies_ = Json::array();
  std::atomic<int> hanging_ = 0;
  std::unique_ptr<httplib::Server> server_;
  int port_;
  std::jthread thread_;
};

}  // namespace offstage::test
