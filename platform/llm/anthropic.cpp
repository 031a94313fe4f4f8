#include "messages/text/text.hpp"
#include "platform/image/codec.hpp"
#include "platform/llm/dialect.hpp"

namespace offstage::llm {
namespace {

constexpr int longest_reply = 8192;

Json text_block(std::string_view text) { return {{"type", "text"}, {"text", text}}; }

/// The API refuses a text block that is blank.
void add_blocks(Json& content, const std::string& text, const std::optional<Image>& picture) {
  if (!trim(text).empty()) content.push_back(text_block(trim(text)));
  if (!picture) return;
  content.push_back({{"type", "image"},
                     {"source",
                      {{"type", "base64"},
                       {"media_type", fmt::format("image/{}", name_of(picture->format))},
                       {"data", image::base64(picture->bytes)}}}});
}

void mark_for_cache(Json& block) { block["cache_control"] = {{"type", "ephemeral"}}; }

/// A request may have four marks. One follows the tools and the system prompt, which all tasks share. Two
/// follow the last two turns: the older reads what the last request cached, and the newer writes.
void move_marks(Json& messages) {
  int marked = 0;
  for (auto message = messages.rbegin(); message != messages.rend(); ++message) {
    if ((*message)["role"] != "user") continue;
    Json& last = (*message)["content"].back();
    if (++marked > 2) return void(last.erase("cache_control"));
    mark_for_cache(last);
  }
}

class Anthropic final : public Dialect {
 public:
  std::string endpoint(const std::string& base) const override {
    if (base.empty()) return "https://api.anthropic.com/v1/messages";
    return base + (base.ends_with("/v1") ? "/messages" : "/v1/messages");
  }

  std::vector<std::string> headers(const std::string& key) const override {
    return {"anthropic-version: 2023-06-01", "x-api-key: " + key};
  }

  // No temperature, forced tool or prefill: the newest models refuse them.
  Json start(const Settings::Model& model, const agent::Briefing& briefing) const override {
    Json tools = Json::array();
    for (const auto& [name, help, schema] : briefing.tools)
      tools.push_back({{"name", name}, {"description", help}, {"input_schema", Json::parse(schema)}});
    Json system = text_block(briefing.system);
    mark_for_cache(system);
    return {{"model", model.name},
            {"max_tokens", longest_reply},
            {"tools", std::move(tools)},
            {"system", Json::array({std::move(system)})},
            {"messages", Json::array()}};
  }

  void add_turn(Json& request, const agent::Turn& turn) const override {
    Json content = Json::array();
    for (const agent::ToolAnswer& answer : turn.answers) {
      Json result{{"type", "tool_result"}, {"tool_use_id", answer.id}, {"content", Json::array()}};
      add_blocks(result["content"], answer.text, answer.image);
      if (answer.failed) result["is_error"] = true;
      content.push_back(std::move(result));
    }
    add_blocks(content, turn.text, turn.image);
    if (content.empty()) return;
    request["messages"].push_back({{"role", "user"}, {"content", std::move(content)}});
    move_marks(request["messages"]);
  }

  agent::Reply add_reply(Json& request, const Json& response) const override {
    agent::Reply reply;
    // Thinking blocks are signed, and go back as they came.
    Json kept = Json::array();
    for (const Json& block : response.at("content")) {
      const std::string type = block.at("type");
      if (type == "text" && trim(block.at("text").get<std::string>()).empty()) continue;
      if (type == "text") reply.text += block.at("text").get<std::string>();
      if (type == "tool_use")
        reply.uses.push_back({block.at("id"), block.at("name"), block.at("input").dump()});
      kept.push_back(block);
    }
    const auto reason = member<std::string>(response, "stop_reason", "");
    if (reason == "max_tokens" || reason == "model_context_window_exceeded")
      reply.end = agent::Reply::End::cut_off;
    if (reason == "refusal") reply.end = agent::Reply::End::refused;

    const Json usage = member(response, "usage", Json{});
    const auto count = [&usage](const char* name) { return tokens_in(usage, name); };
    reply.tokens.cached = count("cache_read_input_tokens");
    reply.tokens.input = count("input_tokens") + count("cache_creation_input_tokens") + reply.tokens.cached;
    reply.tokens.output = count("output_tokens");
    // The API refuses an empty message, and joins two user messages in a row.
    if (!kept.empty()) request["messages"].push_back({{"role", "assistant"}, {"content", std::move(kept)}});
    return reply;
  }
};

}  // namespace

std::unique_ptr<Dialect> make_anthropic() { return std::make_unique<Anthropic>(); }

}  // namespace offstage::llm
