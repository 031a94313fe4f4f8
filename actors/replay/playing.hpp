#pragma once

#include "actors/support/task_driver.hpp"
#include "messages/workflow/workflow.hpp"

// What a single replay and a batch share.

namespace offstage {

inline msg::CallTool call_for(const WorkflowStep& step) {
  return {.call = step.call, .patience = step.patience, .expect = step.expect};
}

inline Error step_failure(std::string_view list, const WorkflowStep& step, const ToolResult& result) {
  return {result.code.value(), fmt::format("{} {} failed: {}", list, step.number, result.text)};
}

/// Runs steps until one fails. `last` is left with the result of the last that was done.
template <class Driver>
Job<> play(Driver& driver, const Steps& steps, std::string_view list, TaskResult& last) {
  for (const WorkflowStep& step : steps) {
    AWAIT_TRY(ToolResult result, driver.call(call_for(step)));
    if (result.code) co_return tl::unexpected{step_failure(list, step, result)};
    last.answer = std::move(result.text);
    ++last.steps;
  }
  co_return {};
}

/// Whether the person has stored an approval of this very workflow.
template <class Self>
Job<bool> is_approved(Self* self, SupervisorActor supervisor, Grant grant) {
  AWAIT_TRY(const auto standing, ask(self, supervisor, msg::GetStanding{}));
  co_return std::ranges::any_of(standing, [&](const StandingApproval& approval) {
    return approval.grant == grant && !approval.session;
  });
}

}  // namespace offstage
