#include "actors/session/action.hpp"
#include "actors/session/tools.hpp"
#include "messages/tree/select.hpp"

namespace offstage {
namespace {

constexpr std::string_view unchanged_warning =
    "\nThe input was sent and no change was seen. It may still have taken effect, so look before repeating "
    "it.";

/// The result of one or more steps. `lines` says what was done, and `last` stands for all of the steps.
Job<ToolResult> conclude(Crew& crew, std::string lines, Step last) {
  AWAIT_TRY(const std::string report, crew.take_report());
  if (!last.changed) lines += unchanged_warning;
  lines += report;
  if (!last.earlier.empty()) lines += "\nBefore this action, since the last result:" + last.earlier;
  ToolResult result{.outcome = last.changed ? Outcome::changed : Outcome::unchanged,
                    .text = std::move(lines),
                    .route = last.route};
  if (last.opened) result.opened = {*last.opened};
  if (crew.progress().window) result.window = crew.progress().window->id;
  co_return result;
}

Proposal opening(Action action, Window described) {
  return {{std::move(action), described.surface}, {.window = described, .url = described.url}};
}

}  // namespace

Job<ToolResult> run(Crew& crew, tool::OpenApp call) {
  AWAIT_TRY(const auto apps, crew.ask(crew.tracker, msg::ListApps{crew.context()}));
  CO_TRY(const App app, select(apps, call.app));
  const Action action{.verb = Verb::open_app, .files = call.files, .app = app};
  AWAIT_TRY(const Step step,
            carry_out(crew, opening(action, {.surface = call.surface, .app = app}), Earlier::fold_in));
  co_return co_await conclude(crew, headline(step), step);
}

Job<ToolResult> run(Crew& crew, tool::OpenUrls call) {
  std::string lines;
  Step step;
  std::vector<WindowId> tabs;
  for (const std::string& url : call.urls) {
    const Window tab{.surface = SurfaceKind::browser, .app = {.name = "Browser"}, .url = url};
    auto opened = co_await carry_out(crew, opening({Verb::open_url, url}, tab), Earlier::fold_in);
    if (!opened && !lines.empty()) opened.error().message += "\nBefore that:\n" + lines;
    CO_TRY(step, std::move(opened));
    lines += (lines.empty() ? "" : "\n") + headline(step);
    if (step.opened) tabs.push_back(*step.opened);
    if (step.opened && &url != &call.urls.back()) lines += " as window " + to_string(*step.opened);
  }
  AWAIT_TRY(ToolResult result, conclude(crew, std::move(lines), std::move(step)));
  result.opened = std::move(tabs);
  co_return result;
}

Job<ToolResult> run(Crew& crew, tool::Perform call) {
  AWAIT_TRY(const Step step, perform(crew, std::move(call), Earlier::report));
  co_return co_await conclude(crew, headline(step), step);
}

Job<ToolResult> run(Crew& crew, tool::Sequence call) {
  // Only the start is pinned, so that later steps follow the dialogs that earlier ones open.
  if (call.window) AWAIT_ENSURE(crew.enter(call.window, {}, Sight::tree));
  std::string lines;
  Step all;
  bool acted = false;
  crew.position.sequence = std::make_shared<const tool::Sequence>(call);
  for (std::size_t index = 0; index < call.steps.size(); ++index) {
    crew.position.index = index;
    Result<std::string> line;
    if (auto* wait = std::get_if<tool::Wait>(&call.steps[index])) {
      line = co_await wait_for(crew, std::move(*wait));
    } else {
      const Earlier earlier = index == 0 ? Earlier::report : Earlier::fold_in;
      const auto step =
          co_await perform(crew, std::get<tool::Perform>(std::move(call.steps[index])), earlier);
      line = step.map(headline);
      if (step)
        all = {.route = step->route,
               .changed = all.changed || step->changed,
               .earlier = all.earlier + step->earlier};
      acted = true;
    }
    if (!line) {
      AWAIT_TRY(const std::string report, crew.take_report());
      co_return fail(line.error().code, "step {} of {}: {}{}{}{}", index + 1, call.steps.size(),
                     line.error().message, lines.empty() ? "" : "\nThe steps before it were done:", lines,
                     report);
    }
    lines += fmt::format("\n{}. {}", index + 1, *line);
  }
  if (!acted) {
    AWAIT_TRY(const std::string report, crew.take_report());
    co_return ToolResult{.text = lines.substr(1) + report};
  }
  all.description = fmt::format("{} {}", call.steps.size(), call.steps.size() == 1 ? "step" : "steps");
  co_return co_await conclude(crew, headline(all) + lines, all);
}

}  // namespace offstage
