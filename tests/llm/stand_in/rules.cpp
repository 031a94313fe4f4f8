#include "tests/llm/stand_in/rules.hpp"

#include <set>
#include <stdexcept>

namespace offstage::test {
namespace {

constexpr int most_cache_marks = 4;

void demand(bool holds, const char* rule) {
  if (!holds) throw std::invalid_argument{rule};
}

void only_keys(const Json& object, const std::set<std::string>& known) {
  for (const auto& [key, value] : object.items()) demand(known.contains(key), "an unknown or refused field");
}

void check_schema(const Json& schema) {
  demand(schema.at("type") == "object", "a tool's schema is an object");
  for (const Json& property : schema.at("properties"))
    demand(property.value("type", "") != "array" || property.contains("items"), "an array has items");
}

/// Takes the cache marks out, and counts them.
int strip_marks(Json& json) {
  if (!json.is_structured()) return 0;
  int count = json.is_object() ? static_cast<int>(json.erase("cache_control")) : 0;
  for (Json& inner : json) count += strip_marks(inner);
  return count;
}

void check_append_only(Json request, Json previous) {
  demand(strip_marks(request) <= most_cache_marks, "at most four cache marks");
  if (previous.is_null()) return;
  strip_marks(previous);
  Json& messages = request["messages"];
  demand(messages.size() > previous["messages"].size(), "the history grows");
  messages.erase(messages.begin() + static_cast<int>(previous["messages"].size()), messages.end());
  demand(request == previous, "the history is only appended to");
}

void check_block(const Json& block) {
  if (block.at("type") == "text")
    demand(block.at("text").get<std::string>().find_first_not_of(" \n") != std::string::npos,
           "no blank text");
  if (block.at("type") == "image") {
    const Json& source = block.at("source");
    demand(source.at("type") == "base64" && source.at("data").is_string(), "an image is base64");
    demand(source.at("media_type") == "image/jpeg" || source.at("media_type") == "image/png",
           "a known image type");
  }
  for (const Json& inner : block.value("content", Json::array())) check_block(inner);
}

void check_anthropic(const Json& request, const Json& replies) {
  only_keys(request, {"model", "max_tokens", "system", "tools", "messages"});
  demand(request.at("max_tokens") > 0, "max_tokens is required");
  for (const Json& tool : request.at("tools")) check_schema(tool.at("input_schema"));
  const Json& messages = request.at("messages");
  demand(messages.at(0).at("role") == "user" && messages.back().at("role") == "user", "no prefill");
  std::set<std::string> unanswered;
  Json thoughts = Json::array();
  for (const Json& message : messages) {
    demand(!message.at("content").empty(), "no empty message");
    std::set<std::string> used;
    for (const Json& block : message.at("content")) {
      check_block(block);
      if (block["type"] == "tool_result") {
        demand(unanswered.erase(block.at("tool_use_id")) == 1, "a tool_result answers the message before it");
      } else {
        demand(unanswered.empty(), "every tool_use is answered, before anything else");
      }
      if (block["type"] == "tool_use") used.insert(block.at("id"));
      if (block["type"] == "thinking") thoughts.push_back(block);
    }
    demand(unanswered.empty(), "every tool_use is answered in the next message");
    unanswered = used;
  }
  Json sent = Json::array();
  for (const Json& reply : replies) {
    for (const Json& block : reply) {
      if (block["type"] == "thinking") sent.push_back(block);
    }
  }
  demand(thoughts == sent, "thinking blocks come back unchanged");
}

void check_openai(const Json& request) {
  only_keys(request, {"model", "tools", "messages"});
  for (const Json& tool : request.at("tools")) check_schema(tool.at("function").at("parameters"));
  std::set<std::string> unanswered;
  for (const Json& message : request.at("messages")) {
    if (message.at("role") == "tool") {
      demand(message.at("content").is_string(), "a tool message holds text only");
      demand(unanswered.erase(message.at("tool_call_id")) == 1, "a tool message answers a call");
      continue;
    }
    demand(unanswered.empty(), "every call is answered, before anything else");
    demand(!message.contains("tool_calls") || !message["tool_calls"].empty(), "no empty tool_calls");
    for (const Json& call : message.value("tool_calls", Json::array())) {
      demand(call.at("type") == "function" && unanswered.insert(call.at("id")).second,
             "a call has its own id");
      demand(Json::accept(call.at("function").at("arguments").get<std::string>()),
             "arguments are JSON in a string");
    }
    if (!message.at("content").is_array()) continue;
    for (const Json& part : message["content"]) {
      if (part.at("type") == "text") continue;
      demand(message["role"] == "user" &&
                 part.at("image_url").at("url").get<std::string>().starts_with("data:image/"),
             "an image is a data address in a user message");
    }
  }
  demand(unanswered.empty(), "every call is answered");
}

}  // namespace

std::string broken_rule(ModelApi api, const Json& request, const Json& previous, const Json& replies) {
  try {
    api == ModelApi::anthropic ? check_anthropic(request, replies) : check_openai(request);
    check_append_only(request, previous);
    return {};
  } catch (const std::exception& broken) {
    return broken.what();
  }
}

}  // namespace offstage::test
