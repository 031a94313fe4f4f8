#include "messages/agent/conduct.hpp"

#include <utility>

#include "messages/text/text.hpp"
#include "messages/wire/json.hpp"

namespace offstage::agent {
namespace {

constexpr int most_malformed = 3;
constexpr int most_repeats = 4;

/// The same for two uses that differ only in spacing and the order of keys.
std::string identity_of(const ToolUse& use) {
  return use.name + nlohmann::json(parse_json(use.arguments).value_or(Json::object())).dump();
}

bool looks(const tool::Call& call) {
  return std::holds_alternative<tool::Read>(call) || std::holds_alternative<tool::Screenshot>(call) ||
         std::holds_alternative<tool::Wait>(call) || std::holds_alternative<tool::Evidence>(call);
}

/// Small models write a call as text when their server fails to pick it out, or make up its result.
bool is_stray_call(std::string_view text) {
  if (text.starts_with("<tool_") || text.ends_with("</tool_call>")) return true;
  Json json = parse_json(text).value_or(Json{});
  if (json.is_array() && !json.empty()) json = Json(json.front());
  return json.contains("name") && (json.contains("arguments") || json.contains("parameters"));
}

}  // namespace

void Conduct::note_reply(std::string fault) {
  malformed_ = fault.empty() ? 0 : malformed_ + 1;
  // What it meant to do was not done.
  unverified_ = unverified_ || !fault.empty();
  fault_ = std::move(fault);
}

std::string Conduct::note_step(const ToolUse& use, const tool::Call& call, const ToolResult& result) {
  if (result.outcome == Outcome::changed) {
    repeats_.clear();
    unverified_ = false;
    return {};
  }
  if (result.outcome != Outcome::ok) unverified_ = true;
  if (result.outcome == Outcome::ok && looks(call)) unverified_ = false;

  // A look that shows something new is progress. An action that did nothing is none, whatever else moved.
  std::string seen;
  if (result.outcome == Outcome::ok) seen = result.text + (result.image ? result.image->bytes : "");
  Repeat& repeat = repeats_[identity_of(use)];
  repeat.times = std::exchange(repeat.result, seen) == seen ? repeat.times + 1 : 1;
  if (repeat.times == most_repeats) stuck_on_ = use.name;
  return repeat.times == most_repeats - 1
             ? "\nThis call has now got nowhere three times. Do something else, answer, or give_up."
             : "";
}

std::optional<std::string> Conduct::stall() const {
  if (malformed_ >= most_malformed)
    return fmt::format("it stalled: the model sent {} malformed replies in a row, and was last told: {}",
                       most_malformed, fault_);
  if (stuck_on_.empty()) return std::nullopt;
  return fmt::format("it stalled: the same action ({}) {} times with no progress", stuck_on_, most_repeats);
}

std::optional<std::string> Conduct::challenge() {
  if (!unverified_ || std::exchange(challenged_, true)) return std::nullopt;
  return "Your last step was not seen to work. If the goal depends on it, look before you answer. If the "
         "goal "
         "was not reached, call give_up. Otherwise repeat your answer.";
}

std::optional<std::string> fault_of(const Reply& reply) {
  if (reply.end == Reply::End::cut_off)
    return "Your reply was cut off, so nothing was done. Send only the next tool call, or a short answer.";
  if (!reply.uses.empty()) return std::nullopt;
  if (trim(reply.text).empty()) return "Your reply was empty. Call a tool, or give the answer.";
  if (is_stray_call(trim(reply.text))) return "That was text, and nothing was done. Send it as a tool call.";
  return std::nullopt;
}

}  // namespace offstage::agent
