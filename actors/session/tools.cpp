#include "actors/session/tools.hpp"

#include "messages/model/overloaded.hpp"
#include "messages/text/text.hpp"

namespace offstage {
namespace {

Job<ToolResult> dispatch(Crew& crew, const msg::CallTool& call) {
  return std::visit(
      Overloaded{[&](const tool::Screenshot& shot) { return run(crew, shot, call.image_format); },
                 [&](const auto& other) { return run(crew, other); }},
      call.call);
}

/// A field that already holds what is to go into it is as it should be.
bool expects_own_text(const msg::CallTool& call) {
  const auto* perform = std::get_if<tool::Perform>(&call.call);
  return perform != nullptr && (perform->action.verb == Verb::fill || perform->action.verb == Verb::select) &&
         trim(perform->action.text) == call.expect;
}

/// Runs the call, and then waits for the text that it is expected to bring about.
Job<ToolResult> run_expecting(Crew& crew, const msg::CallTool& call) {
  const bool acts_in_window =
      std::holds_alternative<tool::Perform>(call.call) || std::holds_alternative<tool::Sequence>(call.call);
  if (const auto* action = std::get_if<tool::Perform>(&call.call)) {
    AWAIT_ENSURE(crew.enter(action->window, action->at.ref, Sight::tree));
  } else if (const auto* sequence = std::get_if<tool::Sequence>(&call.call); sequence != nullptr) {
    AWAIT_ENSURE(crew.enter(sequence->window, {}, Sight::tree));
  }
  const bool only_new = acts_in_window && !expects_own_text(call);
  if (only_new) AWAIT_ENSURE(crew.ask(crew.tracker, msg::NoteText{crew.context(), call.expect}));
  AWAIT_TRY(ToolResult result, dispatch(crew, call));
  if (result.outcome == Outcome::error) co_return result;

  AWAIT_ENSURE(crew.enter({}, {}, Sight::tree));
  const tool::Wait wait{.text = call.expect, .limit = call.patience};
  const auto seen = co_await crew.ask(crew.tracker, msg::Wait{crew.context(), wait, only_new});
  AWAIT_TRY(const std::string report, crew.take_report());
  result.text += report;
  if (!seen) co_return fail(seen.error().code, "{}\nWhat was seen: {}", seen.error().message, result.text);
  crew.record(FeedEntry::Kind::verification, "saw " + quote(call.expect));
  result.confirmation = *seen;
  co_return result;
}

Job<ToolResult> run_checked(Crew& crew, const msg::CallTool& call) {
  AWAIT_ENSURE(crew.begin(call));
  co_return co_await (call.expect.empty() ? dispatch(crew, call) : run_expecting(crew, call));
}

}  // namespace

Job<ToolResult> run_tool(Crew& crew, const msg::CallTool& call) {
  const int sent_before = crew.progress().actions;
  auto attempt = co_await run_checked(crew, call);
  ToolResult result = attempt ? std::move(*attempt) : ToolResult::of(attempt.error());
  result.sent = crew.progress().actions != sent_before;
  if (crew.context()) result.text = crew.context()->veil.over(std::move(result.text));
  const auto last_ref = co_await crew.ask(crew.tracker, msg::LastRef{});
  crew.progress().last_ref = last_ref.value_or(crew.progress().last_ref);
  if (result.outcome == Outcome::error) {
    // The first line only: the rest lists what the window holds, which is not for the disk.
    crew.record(FeedEntry::Kind::error, result.text.substr(0, result.text.find('\n')));
  }
  crew.show_status("waiting for the agent");
  co_return result;
}

}  // namespace offstage
