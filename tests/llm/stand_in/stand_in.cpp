#include "tests/llm/stand_in/stand_in.hpp"

#include <csignal>

#include <httplib.h>

#include "tests/llm/stand_in/rules.hpp"

namespace offstage::test {
namespace {

using namespace std::chrono_literals;
using End = agent::Reply::End;

void refuse(httplib::Response& response, int status, const std::string& message) {
  response.status = status;
  response.set_content(Json{{"error", {{"message", message}}}}.dump(), "application/json");
}

Json openai_reply(const agent::Reply& reply, std::size_t number) {
  Json message{{"role", "assistant"}, {"content", reply.text.empty() ? Json{} : Json(reply.text)}};
  for (const agent::ToolUse& use : reply.uses) {
    const std::string id = fmt::format("call_{}_{}", number, message["tool_calls"].size());
    message["tool_calls"].push_back(
        {{"id", id}, {"type", "function"}, {"function", {{"name", use.name}, {"arguments", use.arguments}}}});
  }
  const char* reason = reply.uses.empty() ? "stop" : "tool_calls";
  if (reply.end != End::complete) reason = reply.end == End::cut_off ? "length" : "content_filter";
  return {{"choices", Json::array({{{"message", message}, {"finish_reason", reason}}})},
          {"usage",
           {{"prompt_tokens", 100},
            {"completion_tokens", 7},
            {"prompt_tokens_details", {{"cached_tokens", 60}}}}}};
}

}  // namespace

StandIn::StandIn(ModelApi api, std::deque<Act> script)
    : api_{api},
      script_{std::move(script)},
      server_{std::make_unique<httplib::Server>()},
      port_{server_->bind_to_any_port("127.0.0.1")} {
  server_->set_keep_alive_timeout(1);
  server_->Post(
      api == ModelApi::anthropic ? "/v1/messages" : "/v1/chat/completions",
      [this](const httplib::Request& request, httplib::Response& response) { serve(request, response); });
  thread_ = std::jthread{[this] { server_->listen_after_bind(); }};
  while (!server_->is_running()) std::this_thread::sleep_for(1ms);
}

StandIn::~StandIn() { server_->stop(); }

Settings::Model StandIn::settings() const {
  return {api_, fmt::format("http://127.0.0.1:{}/v1", port_), "stand-in", "MODEL_KEY"};
}

std::vector<Json> StandIn::requests() const {
  const std::scoped_lock lock{mutex_};
  return requests_;
}

void StandIn::serve(const httplib::Request& request, httplib::Response& response) {
  const std::scoped_lock lock{mutex_};
  const Json body = requests_.emplace_back(Json::parse(request.body));
  const bool anthropic = api_ == ModelApi::anthropic;
  const std::string given = request.get_header_value(anthropic ? "x-api-key" : "authorization");
  if (given != (anthropic ? "" : "Bearer ") + std::string{key})
    return refuse(response, 401, "wrong key: " + given);
  if (anthropic && request.get_header_value("anthropic-version") != "2023-06-01")
    return refuse(response, 400, "anthropic-version is required");
  if (request.get_header_value("content-type") != "application/json")
    return refuse(response, 400, "not JSON");
  if (body["model"] != "stand-in") return refuse(response, 404, "no such model");
  if (const std::string rule = broken_rule(api_, body, answered_, replies_); !rule.empty())
    return refuse(response, 400, "broken rule: " + rule);
  if (script_.empty()) return refuse(response, 400, "the script has run out");

  const Act act = script_.front();
  script_.pop_front();
  response.status = act.status;
  if (!act.retry_after.empty()) response.set_header("retry-after", act.retry_after);
  if (act.kind == Act::Kind::raw) return response.set_content(act.body, "application/json");
  if (act.kind == Act::Kind::reply) {
    answered_ = body;
    const Json reply = anthropic ? anthropic_reply(act.reply) : openai_reply(act.reply, requests_.size());
    return response.set_content(reply.dump(), "application/json");
  }
  // The reply never completes. A write fails once the client has gone.
  const bool hangs = act.kind == Act::Kind::hang;
  hanging_ += hangs ? 1 : 0;
  response.set_chunked_content_provider(
      "application/json",
      [hangs](std::size_t /*offset*/, httplib::DataSink& sink) {
        std::this_thread::sleep_for(10ms);
        return sink.write(" ", 1) && hangs;
      },
      [this, hangs](bool /*success*/) { hanging_ -= hangs ? 1 : 0; });
}

Json StandIn::anthropic_reply(const agent::Reply& reply) {
  const std::size_t number = requests_.size();
  Json content = Json::array();
  if (!reply.uses.empty())
    content.push_back(
        {{"type", "thinking"}, {"thinking", "Hm."}, {"signature", fmt::format("signed-{}", number)}});
  content.push_back({{"type", "text"}, {"text", reply.text}});
  for (const agent::ToolUse& use : reply.uses) {
    content.push_back({{"type", "tool_use"},
                       {"id", fmt::format("toolu_{}_{}", number, content.size())},
                       {"name", use.name},
                       {"input", Json::parse(use.arguments)}});
  }
  replies_.push_back(content);
  const char* reason = reply.uses.empty() ? "end_turn" : "tool_use";
  if (reply.end != End::complete) reason = reply.end == End::cut_off ? "max_tokens" : "refusal";
  return {{"content", content},
          {"stop_reason", reason},
          {"usage",
           {{"input_tokens", 10},
            {"cache_creation_input_tokens", 30},
            {"cache_read_input_tokens", 60},
            {"output_tokens", 7}}}};
}

}  // namespace offstage::test
