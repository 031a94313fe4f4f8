#include <fstream>
#include <set>

#include "platform/posix/environment.hpp"
#include "tests/e2e/desktop/agent.hpp"
#include "tests/e2e/desktop/window_managers.hpp"

// Ten actions against each toolkit, through the whole product. scripts/desktop-matrix runs this under other
// window managers through the MATRIX_ variables, and makes the table in docs/desktop.md from what it records.

namespace offstage::test {
namespace {

struct Cell {
  std::string name;
  Json arguments;
  std::string part;
  /// What the probe notes when it has worked.
  std::string event;
  std::string value;
};

std::vector<Cell> cells_for(const ProbeKind& kind, const Agent& agent) {
  // A spreadsheet takes a cell's text only at Enter.
  const std::string enter = kind.name == "LibreOffice" ? "\n" : "";
  Json shortcut{{"action", "shortcut"}, {"keys", kind.keys}};
  return {{"hover", {{"action", "hover"}}, "zone", "hover"},
          {"click", {{"action", "click"}}, "button", "click", "1"},
          {"type", {{"action", "type"}, {"text", "Typed @ 1" + enter}}, "field", "text", "Typed @ 1"},
          {"fill", {{"action", "fill"}, {"text", "Filled"}}, "field", "text", "Filled"},
          {"shortcut", shortcut, kind.keys_at, "shortcut"},
          {"drag", {{"action", "drag"}, {"to", agent.target("goal")}}, "pad", "drag"},
          {"double click", {{"action", "double_click"}}, "pad", "double"},
          {"right click", {{"action", "right_click"}}, "pad", "right"},
          {"scroll", {{"direction", "down"}}, "rows", "scroll"},
          {"menu item", {{"action", "click"}}, "menu item", "mark"}};
}

/// Each of these would open a menu that takes the person's input.
const std::set<std::pair<std::string, std::string>> refused{
    {"GTK 4", "menu item"},     {"Chromium", "right click"}, {"Chromium", "menu item"},
    {"Firefox", "right click"}, {"Tk", "menu item"},         {"LibreOffice", "right click"},
    {"xterm", "menu item"}};

Json run(const Cell& cell, const ProbeKind& kind, Agent& agent) {
  // Where a closed menu's items are not in the tree, it must be opened first.
  if (cell.name == "menu item" && kind.parts.contains("menu")) {
    Json opening = cell.arguments;
    if (kind.name == "xterm") opening["keys"] = "ctrl";
    if (Json opened = agent.call("perform", opening, "menu"); opened["outcome"] == "error") return opened;
  } else {
    agent.await(cell.part);
  }
  return agent.call(cell.name == "scroll" ? "scroll" : "perform", cell.arguments, cell.part);
}

}  // namespace

TEST_CASE("every action reaches a covered window unnoticed, or is refused with its reason", "[matrix]") {
  const Environment options = posix::current_environment();
  const std::string manager =
      options.get("MATRIX_MANAGER").empty() ? "openbox" : options.get("MATRIX_MANAGER");
  const bool follows_mouse = !options.get("MATRIX_FOLLOWS_MOUSE").empty();
  // The same actions with the real pointer on the raised window show which cells apply at all.
  const bool control = !options.get("MATRIX_FOREGROUND").empty();
  const ProbeKind kind = GENERATE(from_range(probe_kinds()));
  if (const std::string only = options.get("MATRIX_TOOLKIT"); !only.empty() && only != kind.name) return;

  Display display{desktop_under(manager, follows_mouse)};
  const Probe probe{display, kind};
  FocusWatcher watcher{display, display.cover()};
  Agent agent{display, kind, control ? DesktopMode::foreground : DesktopMode::background};
  for (const Cell& cell : cells_for(kind, agent)) {
    const DesktopState before = display.state();
    REQUIRE(probe.noted(cell.event) != cell.value);
    const Json result = run(cell, kind, agent);
    const std::string text = result["text"];
    const std::string route = result.value("route", "");
    CAPTURE(kind.name, cell.name, text, route);
    const bool sent = result["outcome"] != "error";
    const bool delivered = sent && probe.notes(cell.event, cell.value);
    const int losses = watcher.take_losses();
    const bool undisturbed = display.state() == before && (losses == 0 || route == "lent_focus");

    if (const std::string path = options.get("MATRIX_RECORD"); !path.empty()) {
      std::ofstream{path, std::ios::app} << Json{{"manager", manager},     {"follows_mouse", follows_mouse},
                                                 {"control", control},     {"toolkit", kind.name},
                                                 {"action", cell.name},    {"outcome", result["outcome"]},
                                                 {"route", route},         {"text", text},
                                                 {"delivered", delivered}, {"undisturbed", undisturbed}}
                                         << '\n';
    }
    // The real pointer opens a context menu, which would be in the way of the next action.
    if (control && cell.name == "right click" && refused.contains({kind.name, cell.name}))
      display.run({"xdotool", "key", "Escape"});
    if (control) continue;
    CAPTURE(before, display.state(), losses);
    CHECK(undisturbed);
    if (refused.contains({kind.name, cell.name})) {
      CHECK(result.value("code", "") == "no_route");
      CHECK_THAT(text, Contains("would take the person's") && Contains("private desktop"));
    } else {
      CHECK(delivered);
    }
  }
}

TEST_CASE("what a toolkit would accept and ignore is never reported as a change") {
  const ProbeKind& kind = probe_kind(GENERATE("GTK 3", "Qt 6"));
  Display display;
  const Probe probe{display, kind};
  display.cover();
  Agent agent{display, kind};
  agent.await("button");
  CAPTURE(kind.name);
  CHECK(agent.call("perform", {{"action", "click"}, {"name", "Locked"}}).value("code", "") ==
        "not_actionable");
  for (const char* action : {"click", "double_click", "hover"}) {
    const Json result = agent.call("perform", {{"action", action}}, "goal");
    CAPTURE(result["text"]);
    CHECK(result["outcome"] == "unchanged");
  }
  CHECK(agent.call("perform", {{"action", "shortcut"}, {"keys", "ctrl+F9"}})["outcome"] == "unchanged");
}

}  // namespace offstage::test
