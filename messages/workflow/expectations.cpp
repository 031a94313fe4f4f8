#include "messages/workflow/expectations.hpp"

#include <algorithm>

#include "messages/policy/control.hpp"

namespace offstage {
namespace {

bool commits(const tool::Perform& call) {
  const Target& at = call.at;
  // The same words on a tab, a heading or a menu only show something.
  const bool presses = call.action.verb == Verb::click && (at.role == Role::button || at.role == Role::link);
  return call.action.verb == Verb::upload || (presses && at.name && sounds_consequential(*at.name, {}));
}

bool commits(const tool::RunScript& call) { return !call.script.empty(); }

bool commits(const auto& /*call*/) { return false; }

bool commits(const tool::Sequence& call) {
  return std::ranges::any_of(call.steps, [](const auto& step) {
    return std::visit([](const auto& one) { return commits(one); }, step);
  });
}

}  // namespace

Result<> check_expectations(const Steps& steps) {
  for (const WorkflowStep& step : steps) {
    if (step.expect.empty() && std::visit([](const auto& call) { return commits(call); }, step.call)) {
      return fail(
          ErrorCode::bad_request,
          "step {}: expect: is missing. In a batch every consequential step needs a text that confirms it",
          step.number);
    }
  }
  return {};
}

}  // namespace offstage
