#include "apps/mcp/lane.hpp"

#include <algorithm>

namespace offstage::mcp {

// A send that fails is not looked at: the next `pump` finds that the daemon has gone, and says so.

void Lane::start(Request request, Json operation) {
  // This must come before the call, or its first question would find nobody to ask.
  subscribe(hears_events_, hears_approvals_ || request.can_elicit);
  calls_.emplace_back(std::move(request), link_.send(std::move(operation)).value_or(0));
  tidy();
}

void Lane::cancel_if(const std::function<bool(const Call&)>& chosen) {
  for (Call& call : calls_) {
    if (!chosen(call)) continue;
    if (call.in_daemon()) std::ignore = link_.send({{"op", "cancel"}, {"request", call.number()}});
    call.abandon();
  }
  tidy();
}

void Lane::take_response(const Json& response) {
  for (Call& call : calls_) {
    if (const auto approval = call.take_response(at(response, {"id"})))
      decide(*approval, answer_of(at(response, {"result"})));
  }
}

bool Lane::resume(const Request& retry, const Json& params) {
  const auto call = std::ranges::find_if(
      calls_, [&](const Call& one) { return one.is_resumed_by(retry, at(params, {"requestState"})); });
  if (call == calls_.end()) return false;
  const auto approval = call->resume(retry);
  // Before the answer, so that a call that may not ask again is not counted on for the next question.
  tidy();
  if (approval) decide(*approval, answer_of(at(params, {"inputResponses", "approval"})));
  return true;
}

void Lane::pump() {
  while (!broken_) {
    auto message = link_.receive({Clock::now()});
    if (!message && message.error().code == ErrorCode::timeout) break;
    if (message) {
      on_message(std::move(*message));
      continue;
    }
    broken_ = true;
    for (Call& call : calls_) {
      if (call.in_daemon()) call.on_result(call_result(message));
    }
  }
  std::vector<const Call*> forgotten;
  for (Call& call : calls_) {
    if (!call.over() && !call.on_time()) forgotten.push_back(&call);
  }
  cancel_if([&](const Call& call) { return std::ranges::count(forgotten, &call) > 0; });
}

void Lane::on_message(Json message) {
  const Json event = at(message, {"event"});
  const auto call = std::ranges::find_if(calls_, [&](const Call& one) {
    return one.in_daemon() && (!event.is_null() || at(message, {"id"}) == one.number());
  });
  if (call == calls_.end()) return;
  if (event.is_null()) return call->on_result(call_result(client::result_of(std::move(message))));
  const Json& data = message["data"];
  if (event == "approval") call->on_approval(data);
  if (event == "approval_closed") call->on_approval_closed(data["id"]);
  if (event == "session") call->on_status(data["status"]);
}

void Lane::decide(const std::string& approval, const Answer& answer) {
  std::ignore = link_.send(
      {{"op", "decide"}, {"approval", approval}, {"approved", answer.approved}, {"reason", answer.reason}});
}

void Lane::subscribe(bool events, bool approvals) {
  if (events == hears_events_ && approvals == hears_approvals_) return;
  hears_events_ = events;
  hears_approvals_ = approvals;
  std::ignore = link_.send(
      {{"op", "subscribe"}, {"events", events ? "own" : "none"}, {"approvals", approvals ? "own" : "none"}});
}

void Lane::tidy() {
  calls_.remove_if(std::mem_fn(&Call::over));
  // With no call under way there is nothing to be asked about, so that subscription can stay for the next.
  subscribe(std::ranges::any_of(calls_, &Call::takes_status),
            calls_.empty() ? hears_approvals_ : std::ranges::any_of(calls_, &Call::takes_approvals));
}

}  // namespace offstage::mcp
