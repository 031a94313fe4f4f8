#include "messages/text/text.hpp"
#include "tests/e2e/engine/editor.hpp"
#include "tests/e2e/setups/form.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/site.hpp"

namespace offstage::test {
namespace {

namespace fs = std::filesystem;

/// Debian's `nobody` and `daemon`.
constexpr int owner = 65534;
constexpr int other = 1;

/// Offstage installed for all users, and a home that all can enter, so that only Offstage keeps anyone out.
class SharedMachine {
 public:
  SharedMachine() {
    for (const char* name : {"offstage", "offstage-daemon", "offstage-doctor", "offstage-guardian"})
      copy_file(binary_dir() / name, folder_.path() / name);
    create_directory(home);
    for (const fs::path& path : {folder_.path(), home}) permissions(path, fs::perms{0755});
    REQUIRE(::chown(home.c_str(), owner, owner) == 0);
  }

  ~SharedMachine() { CHECK(offstage(owner, {"shutdown", "--force"}).status == 0); }

  Output run(int user, std::vector<std::string> command) {
    command.insert(command.begin(), {"setpriv", fmt::format("--reuid={}", user),
                                     fmt::format("--regid={}", user), "--clear-groups"});
    const Variables variables{
        {"PATH", "/usr/bin:/bin"}, {"HOME", home}, {"LANG", "C.UTF-8"}, {"OFFSTAGE_HOME", home}};
    return Running{spawner_, {std::move(command), variables, home}}.finish();
  }

  Output offstage(int user, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), folder_.path() / "offstage");
    return run(user, std::move(arguments));
  }

  Json must_call(const std::string& tool, const Json& arguments) {
    Json result = offstage(owner, {"call", tool, arguments.dump(), "--json"}).json();
    if (result["outcome"] == "error") FAIL(result.value("text", ""));
    return result;
  }

  /// The owner's success shows that the command can work.
  void check_only_for_owner(const std::vector<std::string>& command) {
    CAPTURE(command);
    CHECK(run(owner, command).status == 0);
    CHECK(run(other, command).status != 0);
  }

 private:
  posix::Spawner spawner_;
  posix::TempFolder folder_ = must(posix::TempFolder::make("offstage-shared", "/tmp"));

 public:
  const fs::path home = folder_.path() / "home";
};

std::string about(int pid, const char* what) {
  return posix::read_file(fmt::format("/proc/{}/{}", pid, what)).value_or("");
}

/// The variables that lead to a process's desktop, for `env`.
std::vector<std::string> on_desktop_of(int pid, const std::vector<std::string>& command) {
  std::vector<std::string> words{"env"};
  const std::string variables = about(pid, "environ");
  for (const std::string_view one : split(variables, '\0')) {
    if (one.starts_with("DISPLAY=") || one.starts_with("XAUTHORITY=") ||
        one.find("_BUS_ADDRESS=") != std::string_view::npos)
      words.emplace_back(one);
  }
  words.insert(words.end(), command.begin(), command.end());
  return words;
}

std::vector<std::string> python(const std::string& code, const std::string& argument) {
  return {"/usr/bin/python3", "-c", "import socket, sys, urllib.request as web\n" + code, argument};
}

}  // namespace

TEST_CASE("an ordinary user gets the browser's sandbox, and another user can reach nothing of theirs") {
  if (::geteuid() != 0) {
    WARN("only root can run this test as two users");
    return;
  }
  SharedMachine machine;
  Site site;
  REQUIRE(machine.offstage(owner, {"config", "set", "policy.preset", "autonomous"}).status == 0);
  CHECK_THAT(machine.offstage(owner, {"doctor"}).out, Contains("in its sandbox") && !Contains("broken"));
  machine.must_call(
      "open_urls",
      {{"urls",
        {site.page("/",
                   "<button onclick=\"fetch('/record', {method: 'POST', body: 'hit'})\">Add</button>")}}});
  machine.must_call("perform", click("Add"));
  CHECK(site.records(1) == std::vector<std::string>{"hit"});
  machine.run(owner, {"touch", "note.txt"});
  const int editor = pid_of(machine.must_call("open_app", {{"app", "mousepad"}, {"files", {"note.txt"}}}));
  machine.must_call("perform", fill_editor("mine"));
  machine.must_call("perform", click_save());
  CHECK(eventually([&] { return posix::read_file(machine.home / "note.txt") == "mine"; }));

  const Json status = machine.offstage(owner, {"status", "--json"}).json();
  const std::string console{trim(machine.offstage(owner, {"console", "--print"}).out)};
  const std::string token = console.substr(console.find_last_of("#=") + 1);
  int renderers = 0;
  for (const int pid : descendants_of(status["pid"])) {
    const std::string command = about(pid, "cmdline");
    // Every user can read a command line.
    CHECK_THAT(command, !Contains("--no-sandbox") && !Contains(token));
    if (command.find("--type=renderer") == std::string::npos) continue;
    ++renderers;
    CHECK(eventually(
        [pid] { return !is_alive(pid) || about(pid, "status").find("Seccomp:\t2") != std::string::npos; }));
    CHECK(about(pid, "uid_map") != about(status["pid"], "uid_map"));
  }
  CHECK(renderers > 0);

  CHECK(machine.offstage(other, {"status"}).status == 1);
  machine.check_only_for_owner(
      python("socket.socket(socket.AF_UNIX).connect(sys.argv[1])", machine.home / "run/socket"));
  machine.check_only_for_owner(
      {"cat", machine.home / "state/journals" / (status["sessions"][0].value("id", "") + ".jsonl")});
  machine.check_only_for_owner({"ls", machine.home / "state"});
  machine.check_only_for_owner(on_desktop_of(editor, {"xprop", "-root"}));
  for (const char* bus : {"DBUS_SESSION_BUS_ADDRESS", "AT_SPI_BUS_ADDRESS"}) {
    machine.check_only_for_owner(on_desktop_of(
        editor,
        {"sh", "-c",
         fmt::format(
             "dbus-send --bus=${} --print-reply --dest=org.freedesktop.DBus / org.freedesktop.DBus.GetId",
             bus)}));
  }
  const auto ask_console = [&](const std::string& key) {
    return machine.run(
        other, python(fmt::format("web.urlopen(web.Request(sys.argv[1] + 'ask', b'{{\"op\": \"status\"}}', "
                                  "{{'Authorization': 'Bearer {}', 'Content-Type': 'application/json'}}))",
                                  key),
                      console.substr(0, console.rfind('/') + 1)));
  };
  CHECK(ask_console(token).status == 0);
  CHECK_THAT(ask_console("").err, Contains("401"));
}

}  // namespace offstage::test
