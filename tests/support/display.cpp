#include "tests/support/display.hpp"

#include <ranges>

#include "messages/text/text.hpp"
#include "platform/posix/environment.hpp"
#include "platform/posix/record_reader.hpp"
#include "tests/support/catch.hpp"

namespace offstage::test {

using namespace std::chrono_literals;

bool eventually(const std::function<bool()>& condition, Duration limit) {
  for (const Deadline deadline = Deadline::after(limit); !deadline.passed();
       std::this_thread::sleep_for(10ms)) {
    if (condition()) return true;
  }
  return condition();
}

std::ostream& operator<<(std::ostream& out, const DesktopState& state) {
  return out << "pointer " << state.pointer << ", focus " << state.focus << ", " << state.stacking;
}

Display::Display() : Display{Options{}} {}

Display::Display(const Options& options) : home_{must(posix::TempFolder::make("offstage-home-", "/tmp"))} {
  using namespace std::string_literals;
  must(posix::make_private_folder(home() / "run"));
  for (const auto& [name, content] : options.files) {
    must(posix::make_private_folder((home() / name).parent_path()));
    must(posix::replace_file(home() / name, content));
  }
  // The cookie keeps out a client that is still looking for an earlier display with this number.
  const std::string cookie = home().string().substr(home().string().size() - 16);
  must(posix::replace_file(home() / ".Xauthority",
                           "\xff\xff\0\0\0\0\0\x12MIT-MAGIC-COOKIE-1\0\x10"s + cookie));
  variables_ = {{"PATH", posix::current_environment().get("PATH")},
                {"HOME", home()},
                {"LANG", "C.UTF-8"},
                {"XAUTHORITY", home() / ".Xauthority"},
                {"XDG_RUNTIME_DIR", home() / "run"},
                {"GSK_RENDERER", "cairo"}};

  std::vector<std::string> server = options.server;
  server.insert(server.end(),
                {"-displayfd", "3", "-auth", home() / ".Xauthority", "-nolisten", "tcp", "-noreset"});
  const std::string display = ":" + start_announcing(server);
  variables_["DISPLAY"] = display;
  const std::string bus = start_announcing({"dbus-daemon", "--session", "--nofork", "--print-address=3",
                                            "--address=unix:path=" + (home() / "run/bus").string()});
  variables_["DBUS_SESSION_BUS_ADDRESS"] = bus;
  run({"dbus-send", "--print-reply", "--dest=org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus.GetAddress"});
  run({"dbus-send", "--print-reply", "--dest=org.a11y.Bus", "/org/a11y/bus",
       "org.freedesktop.DBus.Properties.Set", "string:org.a11y.Status", "string:IsEnabled",
       "variant:boolean:true"});
  for (const auto& command : options.setup) run(command);
  // Windows open in the middle, where the pointer starts.
  run({"xdotool", "mousemove", "1100", "800"});
  launch(options.window_manager);
  REQUIRE(eventually([this] { return attempt({"xdotool", "get_desktop"}).first; }));
}

Display::~Display() {
  for (const posix::Process& program : programs_ | std::views::reverse) program.terminate(500ms);
}

posix::Process& Display::launch(std::vector<std::string> arguments, const Variables& more) {
  Variables variables = more;
  variables.insert(variables_.begin(), variables_.end());
  return programs_.emplace_back(must(spawner_.spawn({std::move(arguments), variables, home()})));
}

std::string Display::start_announcing(std::vector<std::string> arguments) {
  auto pipe = must(posix::make_pipe());
  programs_.push_back(
      must(spawner_.spawn({std::move(arguments), variables_, home(), {{3, pipe.write.get()}}, SIGTERM})));
  pipe.write = {};
  const auto line = must(posix::RecordReader{pipe.read.get()}.next(Deadline::after(60s)));
  REQUIRE(line);
  return *line;
}

std::pair<bool, std::string> Display::attempt(std::vector<std::string> arguments) {
  auto pipe = must(posix::make_pipe());
  const auto program =
      must(spawner_.spawn({std::move(arguments), variables_, home(), {{1, pipe.write.get()}}}));
  pipe.write = {};
  const Deadline deadline = Deadline::after(60s);
  posix::RecordReader lines{pipe.read.get()};
  std::string output;
  while (const auto line = must(lines.next(deadline))) output += *line + '\n';
  const auto status = program.wait(deadline);
  return {status && status->success(), std::string{trim(output)}};
}

std::string Display::run(std::vector<std::string> arguments) {
  CAPTURE(arguments);
  const auto [succeeded, output] = attempt(std::move(arguments));
  if (!succeeded) FAIL("the program failed: " << output);
  return output;
}

std::string Display::await_window(const std::string& title) {
  CAPTURE(title);
  std::string id;
  REQUIRE(eventually(
      [&] {
        id = attempt({"xdotool", "search", "--onlyvisible", "--limit", "1", "--name", title}).second;
        return !id.empty();
      },
      180s));
  return id;
}

std::string Display::cover() {
  launch({"xterm", "-T", "Cover", "-geometry", "400x150+0+0", "-bg", "#336699", "-e", "cat >typed"});
  const std::string id = await_window("^Cover$");
  run({"xdotool", "windowactivate", "--sync", id});
  return id;
}

DesktopState Display::state() {
  return {run({"xdotool", "getmouselocation"}), run({"xdotool", "getwindowfocus"}),
          run({"xprop", "-root", "_NET_CLIENT_LIST_STACKING"})};
}

}  // namespace offstage::test
