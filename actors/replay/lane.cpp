#include "actors/replay/lane.hpp"

#include <algorithm>

namespace offstage {
namespace {

/// Only for these is it certain. `no_route` can also follow a click that opened a menu.
bool sent_nothing(const ToolResult& result) {
  return !result.sent &&
         (result.code == ErrorCode::not_actionable || result.code == ErrorCode::window_changed);
}

bool ends_batch(ErrorCode code) {
  return code == ErrorCode::stopped || code == ErrorCode::needs_approval || code == ErrorCode::rejected ||
         code == ErrorCode::permission;
}

}  // namespace

Job<Lane::Outcome> Lane::enter(const Row& row) {
  row_ = &row;
  commits_ = 0;
  Outcome outcome;
  auto done = co_await set_up();
  if (done) done = co_await run_steps(outcome);
  set_up_ = done.has_value();
  if (done) {
    outcome.state = RowState::done;
    co_return outcome;
  }
  co_await check_for_loss(done.error().code);
  outcome.state = commits_ > 0 || loss_ ? RowState::uncertain : RowState::failed;
  outcome.answer = done.error().message;
  outcome.ends_batch = !loss_ && (ends_batch(done.error().code) || lacks_expectation_);
  // The set-up runs again, and opens its own windows again.
  opened_by_row_.insert(opened_by_row_.begin(), opened_by_set_up_.begin(), opened_by_set_up_.end());
  opened_by_set_up_.clear();
  co_return outcome;
}

Result<> Lane::commit(const std::function<Result<>(const Row&)>& write_down) {
  if (step_->expect.empty()) {
    lacks_expectation_ = true;
    return fail(ErrorCode::bad_request,
                "expect: is missing. In a batch every consequential step needs a text that confirms it, so "
                "this one was not sent");
  }
  if (commits_ == 0) ENSURE(write_down(*row_));
  ++commits_;
  return {};
}

Job<> Lane::tidy() {
  while (!opened_by_row_.empty() && !loss_) {
    const WindowId window = opened_by_row_.back();
    opened_by_row_.pop_back();
    AWAIT_TRY(const ToolResult closed,
              driver_.call({.call = tool::Perform{WindowName{window.pid, std::to_string(window.number)},
                                                  {Verb::close}}}));
    if (closed.code) co_await check_for_loss(*closed.code);
  }
  co_return {};
}

Job<> Lane::check_for_loss(ErrorCode code) {
  if (code != ErrorCode::stopped) co_return {};
  TaskResult unused;
  co_await driver_.finish({SessionState::stopped, "it was stopped"}, unused);
  // An actor that has exited calls this at once.
  const auto ending = std::make_shared<Ending>();
  driver_.session().actor->attach_functor(
      [ending](const caf::error& reason) { *ending = ending_of(reason); });
  if (ending->lost) loss_ = ending->why;
  co_return {};
}

Job<> Lane::set_up() {
  if (set_up_) co_return {};
  CO_TRY(const Steps steps, workflow_.setup());
  for (const WorkflowStep& step : steps) {
    AWAIT_TRY(const ToolResult result, driver_.call(call_for(step)));
    if (result.code) co_return tl::unexpected{step_failure("setup step", step, result)};
    std::ranges::copy(result.opened, std::back_inserter(opened_by_set_up_));
  }
  co_return {};
}

Job<> Lane::run_steps(Outcome& outcome) {
  CO_TRY(const Steps steps, workflow_.steps(row_->values));
  for (const WorkflowStep& step : steps) {
    step_ = &step;
    const int commits_before = commits_;
    msg::CallTool call = call_for(step);
    call.witness = caf::actor_cast<msg::WitnessActor>(self_);
    AWAIT_TRY(const ToolResult result, driver_.call(std::move(call)));
    if (result.code) {
      if (sent_nothing(result)) commits_ = commits_before;
      co_return tl::unexpected{step_failure("step", step, result)};
    }
    std::ranges::copy(result.opened, std::back_inserter(opened_by_row_));
    // The proof is what the last consequential step showed, not what was seen on the way back from it.
    if (!result.confirmation.empty() && (commits_ > commits_before || commits_ == 0))
      outcome.answer = result.confirmation;
    ++outcome.steps;
  }
  co_return {};
}

}  // namespace offstage
