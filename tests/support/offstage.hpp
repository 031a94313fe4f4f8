#pragma once

#include <optional>
#include <string>
#include <vector>

#include "messages/wire/json.hpp"
#include "platform/posix/files.hpp"
#include "platform/posix/spawner.hpp"

namespace offstage::test {

struct Output {
  int status = 0;
  std::string out;
  std::string err;

  /// Standard output as one JSON document, and as one to a line.
  Json json() const;
  std::vector<Json> json_lines() const;
};

/// A program that runs beside the test. Destroying this kills it.
class Running {
 public:
  Running(posix::Spawner& spawner, posix::Command command);

  const posix::Process& process() const { return *process_; }

  /// Writes to its standard input.
  void type(std::string_view text) const;

  void close_input() { input_ = {}; }

  /// What it has printed until now.
  Output so_far() const;

  /// Closes its input, and waits for it to end.
  Output finish();

 private:
  posix::TempFolder folder_;
  posix::Fd input_;
  std::optional<posix::Process> process_;
};

/// The real `offstage` command, with a daemon, a home and settings of its own.
class Offstage {
 public:
  static constexpr auto autonomous = "[policy]\npreset = \"autonomous\"\n";

  /// `variables` are those of a `Display`, if there is to be a person's desktop. The bar is switched off.
  explicit Offstage(std::string_view settings = autonomous, Variables variables = {});
  ~Offstage();

  /// The `HOME` and working folder of every command.
  posix::Path home() const { return variables_.at("HOME"); }
  const Variables& variables() const { return variables_; }

  /// Writes a file in the home, and gives its path.
  posix::Path write(const std::string& name, std::string_view content) const;
  std::string read(const std::string& name) const;

  Running start(std::vector<std::string> arguments);
  Output run(std::vector<std::string> arguments);

  /// Starts another program with the same variables.
  Running start_program(std::vector<std::string> arguments);

  /// Runs a command that must succeed, and gives its standard output.
  std::string must_run(std::vector<std::string> arguments);

  /// The `--json` result of a tool call, whatever its outcome.
  Json call(const std::string& tool, const Json& arguments = Json::object(),
            const std::string& session = "cli");

  /// The same for a call that must not end in an error.
  Json must_call(const std::string& tool, const Json& arguments = Json::object(),
                 const std::string& session = "cli");

  /// The latest session with this name or id in `status`; null if there is none.
  Json session(const std::string& name);

  /// The one request that waits for approval, once there is one.
  Json await_approval();

  int daemon_pid();

  /// Kills the daemon as a crash would. The next command starts another.
  void kill_daemon();

 private:
  posix::Spawner spawner_;
  posix::TempFolder folder_;
  Variables variables_;
  std::optional<posix::Process> daemon_;
};

/// The process id in a result's `windowID`.
int pid_of(const Json& result);

bool is_alive(int pid);

}  // namespace offstage::test
