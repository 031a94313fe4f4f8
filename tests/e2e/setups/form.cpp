#include "tests/e2e/setups/form.hpp"

#include <fmt/format.h>

#include "messages/text/text.hpp"
#include "tests/support/paths.hpp"

namespace offstage::test {

using namespace std::chrono_literals;

std::vector<std::string> python_program(const std::string& file, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"/usr/bin/python3", source_dir() / "tests/e2e" / file});
  return arguments;
}

void install_app(const Offstage& offstage, const std::string& name, const std::vector<std::string>& command) {
  offstage.write(".local/share/applications/" + name + ".desktop",
                 fmt::format("[Desktop Entry]\nType=Application\nName={}\nExec=\"{}\" %F\n", name,
                             fmt::join(command, "\" \"")));
}

Json await_listed(Offstage& offstage, const std::string& title, const std::string& session) {
  Json listing;
  Json found;
  const auto look = [&] {
    listing = offstage.call("list_windows", Json::object(), session);
    for (const Json& window : listing["windows"]) {
      if (window.value("title", "").find(title) != std::string::npos) found = window;
    }
    if (found.is_null()) std::this_thread::sleep_for(200ms);
    return !found.is_null();
  };
  if (!eventually(look, 180s)) FAIL("no window is called " << title << ":\n" << listing.value("text", ""));
  return found;
}

std::set<int> descendants_of(int pid) {
  std::set<int> found;
  std::error_code gone;
  for (std::filesystem::directory_iterator thread{fmt::format("/proc/{}/task", pid), gone}, end;
       !gone && thread != end; thread.increment(gone)) {
    const std::string children = posix::read_file(thread->path() / "children").value_or("");
    for (const std::string_view word : split(children, ' ')) {
      const auto child = parse_number<int>(word);
      if (!child || !is_alive(*child)) continue;
      found.insert(*child);
      found.merge(descendants_of(*child));
    }
  }
  return found;
}

std::vector<int> named(const std::set<int>& pids, std::string_view name) {
  std::vector<int> found;
  std::ranges::copy_if(pids, std::back_inserter(found), [name](int pid) {
    return posix::read_file(fmt::format("/proc/{}/comm", pid)).value_or("").starts_with(name);
  });
  return found;
}

Json click(const std::string& name) { return {{"action", "click"}, {"name", name}}; }

Form::Form(Offstage& offstage, const std::string& name, std::vector<std::string> drawn)
    : offstage_{offstage}, session_{name}, log_{offstage.home() / (name + ".log")} {
  drawn.insert(drawn.begin(), log_);
  install_app(offstage, name, python_program("setups/form.py", std::move(drawn)));
  window = offstage.must_call("open_app", {{"app", name}}, name);
}

Form::Form(Offstage& offstage, const std::string& name, Display& display, const Variables& more)
    : offstage_{offstage}, session_{name}, log_{offstage.home() / (name + ".log")} {
  display.launch(python_program("setups/form.py", {log_}), more);
  REQUIRE(eventually([this] { return !log().empty(); }, 180s));
  window = await_listed(offstage, name, name);
}

Json Form::call(const std::string& tool, Json arguments) {
  arguments["windowID"] = window["windowID"];
  return offstage_.call(tool, arguments, session_);
}

bool Form::does(const Json& action, const std::string& line) {
  const std::size_t before = log().size();
  const Json result = perform(action);
  const bool done = result["outcome"] != "error" &&
                    eventually([&] { return log().size() > before && log().ends_with("\n" + line + "\n"); });
  if (!done) UNSCOPED_INFO(result.value("text", "") << "\nThe application logged:\n" << log());
  return done;
}

}  // namespace offstage::test
