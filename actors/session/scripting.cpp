#include "actors/session/action.hpp"
#include "actors/session/tools.hpp"
#include "messages/text/pages.hpp"
#include "messages/text/text.hpp"

namespace offstage {

Job<ToolResult> run(Crew& crew, tool::RunScript call) {
  if (call.script.empty()) {
    AWAIT_TRY(const Window window, crew.enter(call.window, {}, Sight::tree));
    crew.record(FeedEntry::Kind::observation, "list the calls that a script can make");
    AWAIT_TRY(auto calls, crew.ask(crew.tracker, msg::ListScriptCalls{crew.context(), window}));
    CO_TRY(std::string text,
           paged_list("D-Bus calls. A script has one to a line, as PATH INTERFACE.METHOD ('text', 2)",
                      std::move(calls), call.find, call.page));
    co_return ToolResult{.text = std::move(text), .window = window.id};
  }
  tool::Perform script{call.window, {.verb = Verb::run_script, .text = call.script, .purpose = call.intent}};
  AWAIT_TRY(const Step step, perform(crew, std::move(script), Earlier::fold_in));
  AWAIT_TRY(const std::string report, crew.take_report());
  const std::string output = quote(crew.context()->veil.over(step.output), page_bytes);
  co_return ToolResult{.outcome = step.changed ? Outcome::changed : Outcome::unchanged,
                       .text = fmt::format("{}\nIt gave: {}{}", headline(step), output, report),
                       .window = crew.progress().window->id,
                       .route = step.route};
}

Job<ToolResult> run(Crew& crew, tool::ScreenContext /*call*/) {
  AWAIT_ENSURE(crew.attach_desktop(Sight::tree));
  crew.record(FeedEntry::Kind::observation, "read the person's foreground window");
  AWAIT_TRY(std::string text, crew.ask(crew.tracker, msg::Glance{crew.context()}));
  co_return ToolResult{.text = std::move(text)};
}

}  // namespace offstage
