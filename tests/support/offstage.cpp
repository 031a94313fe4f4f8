#include "tests/support/offstage.hpp"

#include <fcntl.h>

#include "messages/settings/file.hpp"
#include "messages/text/text.hpp"
#include "platform/posix/environment.hpp"
#include "platform/posix/socket.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/display.hpp"
#include "tests/support/paths.hpp"

namespace offstage::test {

using namespace std::chrono_literals;

Json Output::json() const {
  CAPTURE(out, err);
  return must(parse_json(out));
}

std::vector<Json> Output::json_lines() const {
  auto lines = split(out, '\n');
  // What follows the last newline is still being written.
  lines.pop_back();
  std::vector<Json> documents;
  documents.reserve(lines.size());
  for (const auto line : lines) documents.push_back(must(parse_json(line)));
  return documents;
}

Running::Running(posix::Spawner& spawner, posix::Command command)
    : folder_{must(posix::TempFolder::make("offstage-output"))} {
  const auto create = [this](const char* name) {
    return posix::Fd{::open((folder_.path() / name).c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600)};
  };
  const posix::Fd out = create("out");
  const posix::Fd err = create("err");
  auto input = must(posix::make_pipe());
  command.descriptors = {{0, input.read.get()}, {1, out.get()}, {2, err.get()}};
  process_.emplace(must(spawner.spawn(command)));
  input_ = std::move(input.write);
}

void Running::type(std::string_view text) const { must(posix::write_all(input_, text)); }

Output Running::so_far() const {
  return {-1, must(posix::read_file(folder_.path() / "out")), must(posix::read_file(folder_.path() / "err"))};
}

Output Running::finish() {
  close_input();
  const auto status = process_->wait(Deadline::after(300s));
  Output output = so_far();
  if (!status) FAIL("the program did not end:\n" << output.out << output.err);
  output.status = status->signalled ? 128 + status->number : status->number;
  return output;
}

Offstage::Offstage(std::string_view settings, Variables variables)
    : folder_{must(posix::TempFolder::make("offstage-test"))}, variables_{std::move(variables)} {
  const posix::Path own = folder_.path() / "offstage";
  variables_.insert({{"PATH", posix::current_environment().get("PATH")},
                     {"HOME", folder_.path() / "home"},
                     {"LANG", "C.UTF-8"},
                     {"OFFSTAGE_HOME", own}});
  must(posix::make_private_folder(home()));
  must(posix::make_private_folder(own));
  std::string text{settings};
  for (const char* key : {"preview.bar", "preview.auto_show"})
    text = must(settings::with_setting(text, key, "false"));
  must(posix::replace_file(own / "config.toml", text));
  // As a child, the daemon goes with the test even if that crashes.
  daemon_.emplace(must(spawner_.spawn({{binary_dir() / "offstage", "serve"}, variables_})));
  REQUIRE(eventually([&] { return posix::connect_to(own / "run/socket").has_value(); }));
}

Offstage::~Offstage() {
  const auto shutdown = spawner_.spawn({{binary_dir() / "offstage", "shutdown", "--force"}, variables_});
  CHECK((shutdown && shutdown->wait(Deadline::after(60s)).value_or(posix::ExitStatus{1}).success()));
}

posix::Path Offstage::write(const std::string& name, std::string_view content) const {
  std::filesystem::create_directories((home() / name).parent_path());
  must(posix::replace_file(home() / name, content));
  return home() / name;
}

std::string Offstage::read(const std::string& name) const { return must(posix::read_file(home() / name)); }

Running Offstage::start(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), binary_dir() / "offstage");
  return start_program(std::move(arguments));
}

Running Offstage::start_program(std::vector<std::string> arguments) {
  return {spawner_, {std::move(arguments), variables_, home()}};
}

Output Offstage::run(std::vector<std::string> arguments) { return start(std::move(arguments)).finish(); }

std::string Offstage::must_run(std::vector<std::string> arguments) {
  CAPTURE(arguments);
  const Output output = run(std::move(arguments));
  if (output.status != 0) FAIL("exit status " << output.status << ":\n" << output.out << output.err);
  return output.out;
}

Json Offstage::call(const std::string& tool, const Json& arguments, const std::string& session) {
  return run({"call", tool, arguments.dump(), "--session", session, "--json"}).json();
}

Json Offstage::must_call(const std::string& tool, const Json& arguments, const std::string& session) {
  Json result = call(tool, arguments, session);
  if (result["outcome"] == "error") FAIL(tool << " " << arguments << ": " << result.value("text", ""));
  return result;
}

Json Offstage::session(const std::string& name) {
  const Json status = run({"status", "--json"}).json();
  Json found;
  for (const Json& session : status["sessions"]) {
    if (session["name"] == name || session["id"] == name) found = session;
  }
  return found;
}

Json Offstage::await_approval() {
  Json requests;
  REQUIRE(eventually([&] {
    requests = run({"approvals", "--json"}).json()["approvals"];
    return !requests.empty();
  }));
  REQUIRE(requests.size() == 1);
  return requests[0];
}

int Offstage::daemon_pid() { return run({"status", "--json"}).json()["pid"]; }

void Offstage::kill_daemon() {
  const int pid = daemon_pid();
  ::kill(pid, SIGKILL);
  REQUIRE(eventually([pid] { return !is_alive(pid); }));
}

int pid_of(const Json& result) { return std::stoi(result.at("windowID").get<std::string>()); }

bool is_alive(int pid) {
  const auto status = posix::read_file(fmt::format("/proc/{}/status", pid));
  return status && status->find("State:\tZ") == std::string::npos;
}

}  // namespace offstage::test
