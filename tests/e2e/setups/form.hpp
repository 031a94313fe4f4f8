#pragma once

#include <set>

#include "tests/support/catch.hpp"
#include "tests/support/display.hpp"
#include "tests/support/offstage.hpp"

namespace offstage::test {

/// Agents may do anything, on the person's desktop too.
inline constexpr auto all_allowed =
    "[policy]\npreset = \"autonomous\"\n[permissions]\naccessibility = true\nscreen_recording = true\n";

/// The command that runs a Python program of the tests', by its path from `tests/e2e`.
std::vector<std::string> python_program(const std::string& file, std::vector<std::string> arguments = {});

/// Makes a command an installed application, which takes files.
void install_app(const Offstage& offstage, const std::string& name, const std::vector<std::string>& command);

/// The entry of `list_windows` whose title holds this text, once there is one.
Json await_listed(Offstage& offstage, const std::string& title, const std::string& session = "cli");

/// The living processes below one.
std::set<int> descendants_of(int pid);

/// Those of the processes that have this name.
std::vector<int> named(const std::set<int>& pids, std::string_view name);

Json click(const std::string& name);

/// `form.py`, and the session that works in it.
class Form {
 public:
  /// On the private desktop of the session with this name. `drawn` are the words on its canvas.
  Form(Offstage& offstage, const std::string& name, std::vector<std::string> drawn = {});

  /// On the person's desktop.
  Form(Offstage& offstage, const std::string& name, Display& display, const Variables& more = {});

  Json call(const std::string& tool, Json arguments = Json::object());
  Json perform(Json arguments) { return call("perform", std::move(arguments)); }

  /// Whether an action succeeds, and the application then logs this as its latest line.
  bool does(const Json& action, const std::string& line);

  /// After a click on "Idle", it will stand still for most of a call's time when asked for its widgets.
  void stall_after_idle() const { must(posix::replace_file(log_.string() + ".stall", "")); }

  std::string log() const { return posix::read_file(log_).value_or(""); }

  /// As `open_app` or `list_windows` gave it.
  Json window;

 private:
  Offstage& offstage_;
  std::string session_;
  posix::Path log_;
};

}  // namespace offstage::test
