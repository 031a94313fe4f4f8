#include "tests/e2e/desktop/probe.hpp"

#include "messages/text/text.hpp"
#include "tests/support/paths.hpp"

namespace offstage::test {
namespace {

using Parts = std::map<std::string, Where>;

std::string file(const char* name) { return source_dir() / "tests/e2e/desktop/probes" / name; }

/// Debian's, which has the toolkits' bindings.
constexpr const char* python = "/usr/bin/python3";

Parts named_parts(Role area, Where menu_item, const std::optional<Where>& menu = {}) {
  Parts parts{{"button", {Role::button, "Press"}},
              {"field", {Role::textbox, "Field"}},
              {"pad", {area, "Pad"}},
              {"goal", {area, "Goal"}},
              {"zone", {area, "Zone"}},
              {"rows", {Role::button, "Row 1"}},
              {"menu item", std::move(menu_item)}};
  if (menu) parts["menu"] = *menu;
  return parts;
}

Parts parts_in_rows(int top) {
  constexpr int height = 40;
  Parts parts{{"menu", {.point = Point{20, 12}}}, {"menu item", {.point = Point{20, 42}}}};
  int row = 0;
  for (const char* name : {"button", "field", "pad", "goal", "zone", "rows", "menu button"}) {
    parts[name].point = Point{100, top + height * row++ + height / 2};
  }
  return parts;
}

Parts cells() {
  const auto cell = [](const char* address) { return Where{Role::cell, address}; };
  return {{"button", cell("B1")}, {"field", cell("A2")},
          {"pad", cell("C3")},    {"goal", cell("C6")},
          {"zone", cell("E2")},   {"rows", cell("B8")},
          {"bold", cell("A3")},   {"menu item", {Role::menuitemcheckbox, "Value Highlighting"}}};
}

int count_of(std::string_view part, std::string_view text) {
  int count = 0;
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string_view::npos; ++at) ++count;
  return count;
}

}  // namespace

std::vector<std::string> probe_script(const char* name, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {python, file(name)});
  return arguments;
}

const std::vector<ProbeKind>& probe_kinds() {
  const Where mark{Role::menuitem, "Mark"};
  static const std::vector<ProbeKind> kinds{
      {"GTK 3", {python, file("gtk.py"), "3.0"}, named_parts(Role::canvas, mark)},
      {"GTK 4",
       {python, file("gtk.py"), "4.0"},
       named_parts(Role::group, mark, Where{Role::menuitem, "Actions"})},
      {"Qt 5", {python, file("qt.py"), "5"}, named_parts(Role::group, mark)},
      {"Qt 6", {python, file("qt.py"), "6"}, named_parts(Role::group, mark)},
      {"Chromium",
       {"chromium", "--no-sandbox", "--test-type", "--no-first-run", "--password-store=basic",
        "--disable-gpu", "--disable-background-networking", "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND", "--force-renderer-accessibility", "--window-size=700,600",
        file("page.html")},
       named_parts(Role::img, {Role::menuitem, "Make Text Larger"}, Where{Role::button, "Chromium"})},
      {"Firefox",
       {"sh", file("firefox.sh"), file("page.html")},
       named_parts(Role::img, {Role::button, "Zoom in"}, Where{Role::button, "Firefox"})},
      {"LibreOffice", {python, file("calc.py")}, cells(), "ctrl+b", "bold"},
      {"Tk", {python, file("tk.py")}, parts_in_rows(30)},
      {"xterm", {"xterm", "-geometry", "60x22", "-e", python, file("terminal.py")}, parts_in_rows(0)}};
  return kinds;
}

const ProbeKind& probe_kind(std::string_view name) {
  return *std::ranges::find(probe_kinds(), name, &ProbeKind::name);
}

Probe::Probe(Display& display, const ProbeKind& kind, const Variables& more)
    : pid{display.launch(kind.command, more).pid()},
      window{display.await_window("^Probe")},
      display_{display} {}

std::optional<std::string> Probe::noted(std::string_view event) const {
  const std::string list = ";" + title().substr(std::string_view{"Probe"}.size()).erase(0, 1);
  const std::size_t at = list.find(fmt::format(";{}=", event));
  if (at == std::string::npos) return std::nullopt;
  const std::size_t start = at + event.size() + 2;
  return list.substr(start, list.find(';', start) - start);
}

bool Probe::notes(std::string_view event, std::string_view value, Duration limit) const {
  const bool seen = eventually([&] { return noted(event) == value; }, limit);
  if (!seen) UNSCOPED_INFO("the probe's title is " << quote(title()));
  return seen;
}

FocusWatcher::FocusWatcher(Display& display, const std::string& window) : display_{display}, window_{window} {
  display.launch({"sh", "-c", "exec stdbuf -oL xev -id $0 -event focus -event property >focus.log", window});
  take_losses();
}

/// Changes a property, and waits for the log to show that, which it does after all that came before.
std::string FocusWatcher::log_up_to_now() {
  const std::string mark = fmt::format("MARK_{}_", ++marks_);
  std::string log;
  REQUIRE(eventually([&] {
    display_.run({"xprop", "-id", window_, "-f", mark, "8s", "-set", mark, "set"});
    return (log = content_of(display_.home() / "focus.log")).find(mark) != std::string::npos;
  }));
  return log;
}

int FocusWatcher::take_losses() {
  const int losses = count_of("FocusOut", log_up_to_now());
  return losses - std::exchange(losses_, losses);
}

Covered::Covered(std::string_view toolkit, const Variables& more, const Display::Options& options)
    : display{options}, kind{probe_kind(toolkit)}, probe{display, kind, more} {
  agent.use("Probe");
}

Aim Covered::aim(const std::string& part) {
  const Where& where = kind.parts.at(part);
  return where.role ? agent.at(*where.role, where.name) : Aim{{}, where.point};
}

void Covered::check_undisturbed() {
  CHECK(display.state() == before);
  CHECK(watcher.take_losses() == 0);
}

std::string input_state(Display& display) {
  return display.run({"xinput", "list"}) + display.run(probe_script("x.py", {"state"})) +
         display.run({"sh", "-c", "xkbcomp -w 0 -xkb $DISPLAY - | md5sum"});
}

}  // namespace offstage::test
