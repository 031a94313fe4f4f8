#include "actors/session/privacy.hpp"
#include "actors/session/tools.hpp"
#include "messages/policy/lists.hpp"
#include "messages/text/pages.hpp"
#include "messages/text/text.hpp"
#include "messages/tree/describe.hpp"

namespace offstage {
namespace {

constexpr std::size_t description_characters = 60;

bool is_hidden_display(SurfaceKind surface) {
  return surface == SurfaceKind::private_ || surface == SurfaceKind::exec;
}

void observing(Crew& crew, const std::string& what) {
  crew.show_status(what);
  crew.record(FeedEntry::Kind::observation, what);
}

ToolResult image_result(std::string_view of, Image image) {
  return {.text = fmt::format("{}x{} pixels of {}", image.width, image.height, of),
          .image = std::move(image)};
}

Job<ToolResult> shoot_screen(Crew& crew, tool::Screenshot call, ImageFormat format) {
  SurfaceKind surface = SurfaceKind::desktop;
  const auto& current = crew.progress().window;
  if (call.window || (current && is_hidden_display(current->surface))) {
    AWAIT_TRY(const Window window, crew.enter(call.window, {}, Sight::pixels));
    surface = window.surface;
  }
  if (surface == SurfaceKind::desktop) AWAIT_ENSURE(crew.attach_desktop(Sight::pixels));
  const std::string screen = fmt::format("the {} screen", name_of(surface));
  observing(crew, "look at " + screen);
  AWAIT_TRY(Image image,
            shoot_for_caller(crew, {crew.context(), surface, std::nullopt, format}, std::nullopt));
  co_return image_result(screen, std::move(image));
}

}  // namespace

Job<ToolResult> run(Crew& crew, tool::ListWindows /*call*/) {
  observing(crew, "list the windows");
  AWAIT_ENSURE(crew.attach_exec());
  const auto desktop = co_await crew.attach_desktop(Sight::listing);
  AWAIT_TRY(auto windows, crew.ask(crew.tracker, msg::ListWindows{crew.context()}));
  std::erase_if(windows, [](const Window& window) { return is_own(window.app); });
  std::string text = windows.empty() ? "No windows." : "Windows:";
  for (const Window& window : windows) {
    const bool current = crew.progress().window && crew.progress().window->id == window.id;
    text += fmt::format("\n{}{}", describe(window), current ? " current" : "");
  }
  if (!desktop) text += "\nThe person's windows are not listed: " + desktop.error().message;
  co_return ToolResult{.text = std::move(text), .windows = std::move(windows)};
}

Job<ToolResult> run(Crew& crew, tool::ListApps call) {
  observing(crew, "list the applications");
  AWAIT_TRY(const auto apps, crew.ask(crew.tracker, msg::ListApps{crew.context()}));
  std::vector<std::string> lines;
  lines.reserve(apps.size());
  for (const App& app : apps) {
    if (crew.context()->settings->remote && !check_app(*crew.context()->settings, app)) continue;
    lines.push_back(fmt::format("{} {} {}", escape(app.entry), quote(app.name),
                                quote(app.description, description_characters)));
  }
  CO_TRY(std::string text,
         paged_list("Applications, by id, name and purpose", std::move(lines), call.query, 1));
  if (const auto footer = text.rfind("\nPage 1 of "); footer != std::string::npos) {
    text.replace(footer, std::string::npos, "\nThere are more. Narrow the list with query.");
  }
  co_return ToolResult{.text = std::move(text)};
}

Job<ToolResult> run(Crew& crew, tool::Read call) {
  AWAIT_TRY(const Window window, crew.enter(call.window, call.ref, Sight::tree));
  observing(crew, "read " + quote(window.title));
  AWAIT_TRY(View view, crew.ask(crew.tracker, msg::Read{crew.context(), std::move(call)}));
  co_return ToolResult{.text = std::move(view.text), .window = window.id, .nodes = std::move(view.nodes)};
}

Job<ToolResult> run(Crew& crew, tool::Screenshot call, ImageFormat format) {
  if (call.screen) co_return co_await shoot_screen(crew, std::move(call), format);
  AWAIT_TRY(const Window window, crew.enter(call.window, call.ref, Sight::pixels));
  observing(crew, "look at " + quote(window.title));
  Framing framing;
  if (call.ref || call.marks) {
    AWAIT_ENSURE(crew.ask(crew.gate, msg::Look{crew.context(), window, Sight::tree}));
    AWAIT_TRY(framing, crew.ask(crew.tracker, msg::Frame{crew.context(), call}));
  }
  std::string of = describe(window);
  if (framing.crop) {
    of.insert(0, fmt::format("{}, at {},{} in ", to_string(*call.ref), std::max(0, framing.crop->x),
                             std::max(0, framing.crop->y)));
  }
  AWAIT_TRY(Image image,
            shoot_for_caller(crew, {crew.context(), window.surface, window.id, format, std::move(framing)},
                             window));
  ToolResult result = image_result(of, std::move(image));
  result.window = window.id;
  co_return result;
}

Job<std::string> wait_for(Crew& crew, tool::Wait call) {
  AWAIT_ENSURE(crew.enter(call.window, {}, Sight::tree));
  const std::string text = quote(call.text);
  observing(crew, call.text.empty() ? "wait" : fmt::format("wait for {}{}", text, call.gone ? " to go" : ""));
  AWAIT_ENSURE(crew.ask(crew.tracker, msg::Observe{crew.context()}));
  AWAIT_ENSURE(crew.ask(crew.tracker, msg::Wait{crew.context(), call}));
  co_return call.text.empty() ? "waited" : fmt::format("{} is {}", text, call.gone ? "gone" : "there");
}

Job<ToolResult> run(Crew& crew, tool::Wait call) {
  AWAIT_TRY(const std::string line, wait_for(crew, std::move(call)));
  AWAIT_TRY(const std::string report, crew.take_report());
  co_return ToolResult{.text = line + report, .window = crew.progress().window->id};
}

Job<ToolResult> run(Crew& crew, tool::Evidence call) {
  const std::string kind{name_of(call.kind)};
  observing(crew, "gather evidence: " + kind);
  AWAIT_TRY(auto lines, crew.ask(crew.tracker, msg::GetEvidence{crew.context(), call.kind}));
  for (std::string& line : lines) line = crew.context()->veil.over(std::move(line));
  CO_TRY(std::string text, paged_list(kind, std::move(lines), call.find, call.page));
  co_return ToolResult{.text = std::move(text)};
}

}  // namespace offstage
