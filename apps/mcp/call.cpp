#include "apps/mcp/call.hpp"

#include <algorithm>

#include "messages/tools/table.hpp"

namespace offstage::mcp {
namespace {

using namespace std::chrono_literals;

/// A quick call sends no progress at all.
constexpr auto first_report = 1s;
constexpr auto between_reports = 5s;
/// A little longer than a request waits for its answer.
constexpr auto longest_parking = 6min;
/// The official SDKs fail a call that asks more often.
constexpr int most_rounds = 10;

std::string elicitation_id(const std::string& approval) { return "approval-" + approval; }

}  // namespace

Call::Call(Request request, int number) : request_{std::move(request)}, number_{number} { expect_progress(); }

bool Call::takes_approvals() const {
  return in_daemon() && request_.can_elicit && (parked() || rounds_ < most_rounds);
}

bool Call::takes_status() const {
  return in_daemon() && !request_.progress_token.is_null() &&
         (reports_ > 0 || request_.tool == tool::task_tool);
}

void Call::on_status(const std::string& status) {
  if (std::exchange(status_, status) != status && takes_status() && !parked()) report_progress();
}

void Call::on_approval(const Json& approval) {
  // The daemon repeats the open requests with each new subscription.
  if (!takes_approvals() || approval["id"] == asked_ || std::ranges::count(approvals_, approval) > 0) return;
  approvals_.push_back(approval);
  move_on();
}

void Call::on_approval_closed(const Json& id) {
  const bool was_open = std::erase_if(approvals_, [&](const Json& open) { return open["id"] == id; }) > 0;
  if (!was_open || id != asked_ || request_.generation != Generation::handshake) return;
  request_.channel->send(
      notification("notifications/cancelled",
                   {{"requestId", elicitation_id(asked_)}, {"reason", "answered elsewhere, or withdrawn"}}));
}

void Call::on_result(Json result) {
  on_approval_closed(asked_);
  result_.emplace(std::move(result));
  move_on();
}

void Call::abandon() {
  on_approval_closed(asked_);
  if (!parked()) request_.channel->close();
  over_ = true;
}

std::optional<std::string> Call::take_response(const Json& id) {
  if (request_.generation != Generation::handshake || approvals_.empty() || id != elicitation_id(asked_))
    return std::nullopt;
  approvals_.pop_front();
  return asked_;
}

bool Call::is_resumed_by(const Request& retry, const Json& state) const {
  // Unlike the ordered kind, this JSON compares objects whatever the order of their keys.
  return parked() && state == state_ && retry.tool == request_.tool &&
         nlohmann::json(retry.arguments) == nlohmann::json(request_.arguments);
}

std::optional<std::string> Call::resume(Request retry) {
  request_ = std::move(retry);
  state_.clear();
  expect_progress();
  const bool open =
      std::erase_if(approvals_, [this](const Json& approval) { return approval["id"] == asked_; }) > 0;
  move_on();
  return open ? std::optional{asked_} : std::nullopt;
}

bool Call::on_time() {
  if (Clock::now() < due_) return true;
  if (parked()) return false;
  report_progress();
  return true;
}

void Call::report_progress() {
  due_ = Clock::now() + between_reports;
  request_.channel->send(notification(
      "notifications/progress",
      {{"progressToken", request_.progress_token}, {"progress", ++reports_}, {"message", status_}}));
}

void Call::expect_progress() {
  due_ = request_.progress_token.is_null() ? Clock::time_point::max() : Clock::now() + first_report;
}

/// Sends the result or the next question, if the client is there to take it.
void Call::move_on() {
  if (parked()) return;
  if (result_) {
    over_ = true;
    return request_.channel->send(result_message(request_.id, std::move(*result_), request_.generation));
  }
  if (approvals_.empty() || approvals_.front()["id"] == asked_) return;
  asked_ = approvals_.front()["id"];
  Json question = elicitation(approvals_.front());
  if (request_.generation == Generation::handshake) {
    question.update({{"jsonrpc", "2.0"}, {"id", elicitation_id(asked_)}});
    return request_.channel->send(question);
  }
  ++rounds_;
  state_ = fresh_secret();
  due_ = Clock::now() + longest_parking;
  const Json result{{"resultType", "input_required"},
                    {"inputRequests", {{"approval", question}}},
                    {"requestState", state_}};
  request_.channel->send(result_message(request_.id, result, request_.generation));
}

}  // namespace offstage::mcp
