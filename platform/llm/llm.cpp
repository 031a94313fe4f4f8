#include "platform/llm/llm.hpp"

#include <algorithm>

#include "messages/agent/assignment.hpp"
#include "messages/agent/pictures.hpp"
#include "messages/text/text.hpp"
#include "platform/llm/complaint.hpp"
#include "platform/llm/dialect.hpp"
#include "platform/posix/files.hpp"
#include "platform/posix/wait.hpp"

namespace offstage::llm {
namespace {

constexpr long http_ok = 200;
/// A server that asks for a longer pause is not coming back within a task.
constexpr auto longest_pause = std::chrono::minutes{2};

Result<std::string> read_key(const Settings::Model& model, const Environment& environment) {
  const std::string variable = agent::key_variable(model);
  std::string key = environment.get(variable);
  if (key.empty() && !model.key_file.empty()) {
    TRY(key, posix::read_file(environment.expanded(model.key_file)));
    if (trim(key).empty())
      return fail(ErrorCode::unavailable, "model.key_file {} is empty", quote(model.key_file));
  }
  if (key.empty() && !variable.empty()) {
    return fail(ErrorCode::unavailable,
                "the model's key is missing: {} is not set. Set it, or set model.key_file, which also works "
                "under MCP hosts that strip the environment.",
                escape(variable));
  }
  key = trim(key);
  if (std::ranges::all_of(key, [](char character) { return character > ' ' && character <= '~'; }))
    return key;
  return fail(ErrorCode::unavailable,
              "the model's key must be one word of ASCII, with nothing else beside it");
}

class HttpChat final : public Chat {
 public:
  HttpChat(Settings::Model model, std::string key, const Environment& environment,
           const agent::Briefing& briefing, Persistence persistence)
      : model_{std::move(model)},
        key_{std::move(key)},
        persistence_{persistence},
        dialect_{model_.api == ModelApi::anthropic ? make_anthropic() : make_openai()},
        http_{dialect_->endpoint(model_.url.substr(0, model_.url.find_last_not_of('/') + 1)),
              dialect_->headers(key_), environment},
        request_(dialect_->start(model_, briefing)) {}

  Result<agent::Reply> send(agent::Turn turn, const Deadline& deadline) override {
    const bool has_pictures = pictures_.admit(turn);
    const Json before = has_pictures ? request_ : Json{};
    dialect_->add_turn(request_, turn);
    auto reply = persist(deadline);
    if (reply || reply.error().code != ErrorCode::no_route) return reply;
    if (!has_pictures)
      return fail(ErrorCode::unavailable, "the model's server failed ({})", reply.error().message);
    // No API says beforehand whether a model can see.
    pictures_.refuse_all();
    request_ = before;
    return send(std::move(turn), deadline);
  }

 private:
  Result<agent::Reply> persist(const Deadline& deadline) {
    const std::string body = json_line(request_);
    Duration pause = persistence_.first_pause;
    for (int attempt = 1;; ++attempt, pause *= 2) {
      const auto response = http_.post(body, model_.local ? deadline : deadline.within(persistence_.silence));
      if (!response && response.error().code == ErrorCode::unavailable) {
        return fail(ErrorCode::unavailable,
                    "the model's server cannot be reached ({}). Check model.url, and that it runs.",
                    response.error().message);
      }
      auto reply = response.and_then([this](const Response& given) { return read(given); });
      if (reply || reply.error().code != ErrorCode::not_responding) return reply;
      const Duration wait = response ? response->retry_after.value_or(pause) : pause;
      if (attempt == persistence_.attempts || wait > longest_pause || deadline.passed()) {
        return fail(ErrorCode::not_responding, "the model gave no reply in {} {} ({}). Try again later.",
                    attempt, attempt == 1 ? "attempt" : "attempts", reply.error().message);
      }
      ENSURE(posix::pause(wait, deadline));
    }
  }

  Result<agent::Reply> read(const Response& response) {
    if (response.status != http_ok) return tl::unexpected{complaint_of(response, model_, key_)};
    try {
      return dialect_->add_reply(request_, parse_json(response.body).value_or(Json{}));
    } catch (const Json::exception&) {
      return fail(ErrorCode::not_responding, "what came is not the JSON of the {} API", name_of(model_.api));
    }
  }

  Settings::Model model_;
  std::string key_;
  Persistence persistence_;
  std::unique_ptr<Dialect> dialect_;
  Http http_;
  /// The whole conversation so far.
  Json request_;
  agent::Pictures pictures_;
};

}  // namespace

Model make_model(Persistence persistence) {
  return [persistence](const Settings::Model& model, const Environment& environment,
                       const agent::Briefing& briefing) -> Result<std::shared_ptr<Chat>> {
    TRY(std::string key, read_key(model, environment));
    return std::make_shared<HttpChat>(model, std::move(key), environment, briefing, persistence);
  };
}

}  // namespace offstage::llm
