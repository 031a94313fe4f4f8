#include "messages/text/text.hpp"
#include "platform/image/codec.hpp"
#include "platform/llm/dialect.hpp"

namespace offstage::llm {
namespace {

Json image_part(const Image& picture) {
  const std::string url =
      fmt::format("data:image/{};base64,{}", name_of(picture.format), image::base64(picture.bytes));
  return {{"type", "image_url"}, {"image_url", {{"url", url}}}};
}

/// Some servers leave out the id, and some send the arguments as an object.
agent::ToolUse use_of(const Json& call, const std::string& spare_id) {
  const Json& function = call.at("function");
  const Json arguments = member(function, "arguments", Json::object());
  const auto id = member<std::string>(call, "id", "");
  return {id.empty() ? spare_id : id, function.at("name"),
          arguments.is_string() ? arguments.get<std::string>() : arguments.dump()};
}

/// llama.cpp and vLLM parse the history's arguments, and refuse the whole request if one is no JSON object.
Json call_of(const agent::ToolUse& use, Json call) {
  const bool sound = parse_json(use.arguments).value_or(Json{}).is_object();
  call["id"] = use.id;
  call["type"] = "function";
  call["function"] = {{"name", use.name}, {"arguments", sound ? use.arguments : "{}"}};
  call.erase("index");
  return call;
}

class OpenAi final : public Dialect {
 public:
  std::string endpoint(const std::string& base) const override {
    return (base.empty() ? "https://api.openai.com/v1" : base) + "/chat/completions";
  }

  std::vector<std::string> headers(const std::string& key) const override {
    if (key.empty()) return {};
    return {"authorization: Bearer " + key};
  }

  // No limit on the reply and no `tool_choice`: servers differ on the first's name, and Ollama lacks the
  // second.
  Json start(const Settings::Model& model, const agent::Briefing& briefing) const override {
    Json tools = Json::array();
    for (const auto& [name, help, schema] : briefing.tools) {
      tools.push_back(
          {{"type", "function"},
           {"function", {{"name", name}, {"description", help}, {"parameters", Json::parse(schema)}}}});
    }
    return {{"model", model.name},
            {"tools", std::move(tools)},
            {"messages", Json::array({{{"role", "system"}, {"content", briefing.system}}})}};
  }

  void add_turn(Json& request, const agent::Turn& turn) const override {
    Json& messages = request["messages"];
    // A tool message holds text only, so its image follows in a user message.
    Json parts = Json::array();
    for (const agent::ToolAnswer& answer : turn.answers) {
      messages.push_back({{"role", "tool"}, {"tool_call_id", answer.id}, {"content", answer.text}});
      if (answer.image) parts.push_back(image_part(*answer.image));
    }
    const std::string_view text = trim(turn.text);
    if (parts.empty() && !turn.image) {
      if (!text.empty()) messages.push_back({{"role", "user"}, {"content", text}});
      return;
    }
    parts.push_back({{"type", "text"}, {"text", text.empty() ? "That is the screenshot." : text}});
    if (turn.image) parts.push_back(image_part(*turn.image));
    messages.push_back({{"role", "user"}, {"content", std::move(parts)}});
  }

  agent::Reply add_reply(Json& request, const Json& response) const override {
    const Json& choice = response.at("choices").at(0);
    const Json& message = choice.at("message");
    agent::Reply reply{member<std::string>(message, "content", "")};
    Json kept{{"role", "assistant"}, {"content", reply.text}};
    // Reasoning models that send this expect it back while they use tools.
    if (message.contains("reasoning_content")) kept["reasoning_content"] = message["reasoning_content"];
    for (const Json& call : member(message, "tool_calls", Json::array())) {
      reply.uses.push_back(
          use_of(call, fmt::format("call_{}_{}", request["messages"].size(), reply.uses.size())));
      kept["tool_calls"].push_back(call_of(reply.uses.back(), call));
    }
    const auto reason = member<std::string>(choice, "finish_reason", "");
    if (reason == "length") reply.end = agent::Reply::End::cut_off;
    if (reason == "content_filter" || !member<std::string>(message, "refusal", "").empty())
      reply.end = agent::Reply::End::refused;

    const Json usage = member(response, "usage", Json{});
    reply.tokens = {tokens_in(usage, "prompt_tokens"),
                    tokens_in(member(usage, "prompt_tokens_details", Json{}), "cached_tokens"),
                    tokens_in(usage, "completion_tokens")};
    request["messages"].push_back(std::move(kept));
    return reply;
  }
};

}  // namespace

std::unique_ptr<Dialect> make_openai() { return std::make_unique<OpenAi>(); }

}  // namespace offstage::llm
