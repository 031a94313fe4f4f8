#include <cerrno>
#include <cstdlib>

#include "apps/cli/commands.hpp"
#include "apps/cli/conversation.hpp"
#include "apps/cli/output.hpp"
#include "messages/text/text.hpp"

namespace offstage::cli {
namespace {

/// As a shell reports them.
constexpr int cannot_run = 126;
constexpr int not_found = 127;

/// A model's words may repeat anything that a page held. Lines, tabs and backslashes harm no terminal.
std::string printable(std::string_view text) {
  std::string shown;
  for (std::size_t plain = 0; (plain = text.find_first_of("\n\t\\")) != std::string_view::npos;
       text.remove_prefix(plain + 1)) {
    shown += escape(text.substr(0, plain)) + text[plain];
  }
  return shown + escape(text);
}

std::vector<char*> c_strings(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

}  // namespace

void print_answer(std::string_view answer) { print(printable(answer)); }

Result<Exit> do_goal(const Options& options) {
  const Json request{
      {"op", "do"}, {"goal", options.goal}, {"window", options.window}, {"grounding", options.grounding}};
  TRY(const Json result, work(options, request, show_feed));
  tell(result.value("cost", ""));
  options.json ? print_json(result) : print_answer(result.value("answer", ""));
  if (!options.file.empty()) ENSURE(save_workflow(options, result["session"], options.file));
  return result["state"] == "done" ? Exit::success : Exit::failure;
}

/// This process becomes the program, so its streams, signals and status need no passing on, and the daemon
/// never runs a command for a client.
Result<Exit> exec(const Options& options) {
  if (options.command.empty()) {
    tell("offstage: name a program, as in: offstage exec -- ./my-app --verbose");
    return Exit::usage;
  }
  TRY(client::Link link, client::Link::open(options.environment));
  TRY(const Json desktop, link.request({{"op", "exec_environment"}}));
  const Variables wanted = desktop["variables"];
  // Only differences are applied, because JSON cannot carry a value that is not UTF-8.
  // NOLINTBEGIN(concurrency-mt-unsafe): there is one thread
  for (const auto& [name, value] : options.environment.variables) {
    if (!wanted.contains(name)) ::unsetenv(name.c_str());
  }
  for (const auto& [name, value] : wanted) {
    if (json_line(value) != json_line(options.environment.get(name)))
      ::setenv(name.c_str(), value.c_str(), 1);
  }
  // NOLINTEND(concurrency-mt-unsafe)
  std::vector<std::string> command = options.command;
  ::execvp(command.front().c_str(), c_strings(command).data());
  const int status = errno == ENOENT ? not_found : cannot_run;
  tell("offstage: " + posix::fail_errno("run " + quote(command.front())).value().message);
  std::_Exit(status);
}

}  // namespace offstage::cli
