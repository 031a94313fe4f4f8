#include "platform/llm/complaint.hpp"

#include <algorithm>

#include "messages/text/fold.hpp"
#include "messages/text/text.hpp"
#include "messages/wire/json.hpp"

namespace offstage::llm {
namespace {

constexpr std::size_t characters_shown = 300;

enum Status : std::uint16_t {
  unauthorised = 401,
  forbidden = 403,
  not_found = 404,
  request_timeout = 408,
  too_large = 413,
  too_many = 429,
  server_error = 500,
};

/// The server's own words. Some repeat the key that they refuse.
std::string words_of(const std::string& body, const std::string& key) {
  Json found = parse_json(body).value_or(Json{});
  for (const char* level : {"error", "message"}) {
    if (found.contains(level)) found = Json(found[level]);
  }
  std::string words = found.is_string() ? found.get<std::string>() : body;
  constexpr std::string_view stand_in = "[key]";
  for (std::size_t at = 0; !key.empty() && (at = words.find(key, at)) != std::string::npos;
       at += stand_in.size())
    words.replace(at, key.size(), stand_in);
  return quote(trim(words), characters_shown);
}

}  // namespace

Error complaint_of(const Response& response, const Settings::Model& model, const std::string& key) {
  const long status = response.status;
  const std::string said = fmt::format("HTTP {}, {}", status, words_of(response.body, key));
  const auto mentions = [body = lower_case(response.body)](std::initializer_list<const char*> phrases) {
    return std::ranges::any_of(phrases,
                               [&](const char* phrase) { return body.find(phrase) != std::string::npos; });
  };
  const auto lasting = [&said](std::string_view cause, std::string_view advice) {
    return Error{ErrorCode::unavailable, fmt::format("{} ({}). {}", cause, said, advice)};
  };
  if (status == unauthorised || status == forbidden) {
    return lasting(key.empty() ? "the model's server wants a key" : "the model's server refused the key",
                   "Check model.key_env or model.key_file.");
  }
  if (status == not_found || mentions({"model_not_found"})) {
    return lasting(
        fmt::format("the server does not know the model {}, or the address is wrong", quote(model.name)),
        "Check model.name, model.api and model.url, which usually ends in /v1.");
  }
  if (status == too_large || mentions({"context_length", "context length", "context size", "context window",
                                       "context limit", "prompt is too long"})) {
    return lasting("the model's context is full",
                   "Give it a smaller goal, or a context of 16k tokens or more.");
  }
  if (mentions({"insufficient_quota"}))
    return lasting("the account has no credit left", "Check its billing.");
  if (status != too_many && mentions({"image", "multimodal"})) return {ErrorCode::no_route, said};
  if (status == request_timeout || status == too_many || status >= server_error)
    return {ErrorCode::not_responding, said};
  return lasting("the model's server refused the request", "Check that the model can call tools.");
}

}  // namespace offstage::llm
