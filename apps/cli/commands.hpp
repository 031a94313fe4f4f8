#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "apps/cli/syntax.hpp"
#include "messages/model/environment.hpp"
#include "messages/wire/json.hpp"

namespace offstage::cli {

enum class Exit : std::uint8_t { success, failure, usage };

/// Everything that the command line can say. Each command reads its own part.
struct Options {
  Environment environment;
  std::function<Syntax()> syntax;
  bool json = false;
  std::string session = "cli";
  std::optional<std::string> agent;
  std::optional<std::string> preset;
  std::string tool;
  std::string arguments = "{}";
  std::string file;
  std::vector<std::string> values;
  std::string rows;
  std::string results;
  int jobs = 0;
  std::string node;
  bool approve = false;
  std::string approval;
  std::string reason;
  std::string key;
  std::string value;
  std::string goal;
  std::string window;
  std::vector<std::string> command;
  bool grounding = false;
  bool print_http = false;
  bool all = false;
  bool follow = false;
  bool force = false;
  bool print_only = false;
  bool wait = false;
};

/// A command prints its own results. An error is printed for it.
using Command = Result<Exit> (*)(const Options&);

/// A path as the person means it, for a daemon that works in another folder.
inline std::string absolute(const Options& options, const std::string& file) {
  return std::filesystem::path{options.environment.working_folder} / file;
}

// work.cpp
Result<Exit> call(const Options& options);
Result<Exit> mcp(const Options& options);

// reference.cpp
Result<Exit> reference(const Options& options);
std::string tools_help();

// workflows.cpp
Result<Exit> replay(const Options& options);
Result<Exit> save(const Options& options);
Result<> save_workflow(const Options& options, const std::string& session, const std::string& file);

// tasks.cpp
Result<Exit> do_goal(const Options& options);
Result<Exit> exec(const Options& options);
void print_answer(std::string_view answer);

// cluster.cpp
Result<Exit> cluster_init(const Options& options);
Result<Exit> cluster_invite(const Options& options);
Result<Exit> cluster_join(const Options& options);
Result<Exit> cluster_leave(const Options& options);
Result<Exit> cluster_nodes(const Options& options);

// sessions.cpp
Result<Json> ask_daemon(const Options& options, Json request);
Result<Exit> status(const Options& options);
Result<Exit> log(const Options& options);
Result<Exit> stop(const Options& options);
Result<Exit> dismiss(const Options& options);
Result<Exit> serve(const Options& options);
Result<Exit> shutdown(const Options& options);

// approvals.cpp
Result<Exit> approvals(const Options& options);
Result<Exit> approve(const Options& options);
Result<Exit> reject(const Options& options);
Result<Exit> picture(const Options& options);
Result<Exit> autopilot(const Options& options);

// watching.cpp
Result<Exit> takeover(const Options& options);
Result<Exit> release(const Options& options);
Result<Exit> console(const Options& options);

// config.cpp
Result<Exit> config_get(const Options& options);
Result<Exit> config_set(const Options& options);
Result<Exit> config_path(const Options& options);

Result<Exit> complete(const Options& options);
Result<Exit> downloads(const Options& options);
Result<Exit> login(const Options& options);
Result<Exit> doctor(const Options& options);
Result<Exit> demo(const Options& options);

}  // namespace offstage::cli
