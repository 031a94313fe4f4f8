#include "apps/mcp/stdio.hpp"

#include <cstdio>

#include "apps/mcp/server.hpp"
#include "messages/text/text.hpp"
#include "platform/posix/places.hpp"
#include "platform/posix/spawner.hpp"
#include "platform/posix/wait.hpp"
#include "platform/store/settings_file.hpp"

namespace offstage::mcp {
namespace {

constexpr std::size_t longest_message = std::size_t{32} << 20;

/// MCP hosts strip the environment. The user's systemd manager knows what their desktop session has.
Result<> add_session_variables(Variables& variables) {
  Variables with_runtime = variables;
  with_runtime.try_emplace("XDG_RUNTIME_DIR", fmt::format("/run/user/{}", ::geteuid()));
  TRY(posix::Pipe output, posix::make_pipe());
  posix::Spawner spawner;
  TRY(const posix::Process systemctl, spawner.spawn({{"systemctl", "--user", "show-environment"},
                                                     with_runtime,
                                                     {},
                                                     {{STDOUT_FILENO, output.write.get()}}}));
  output.write = {};
  posix::RecordReader lines{output.read.get()};
  const Deadline deadline = Deadline::after(std::chrono::seconds{2});
  while (const auto line = lines.next(deadline).value_or(std::nullopt)) {
    const auto equals = line->find('=');
    // A value that needs quoting is printed as $'…'. No path of a display or bus is one.
    if (equals == std::string::npos || line->compare(equals + 1, 2, "$'") == 0) continue;
    variables.try_emplace(line->substr(0, equals), line->substr(equals + 1));
  }
  return {};
}

class StandardOutput final : public Channel {
 public:
  void send(const Json& message) override {
    fmt::print("{}", json_line(message));
    std::fflush(stdout);
  }
};

/// Passes on every line that has arrived. False once the input has ended.
bool take_input(posix::RecordReader& lines, Server& server, const std::shared_ptr<Channel>& output) {
  while (true) {
    const auto line = lines.next({Clock::now()});
    if (!line && line.error().code != ErrorCode::bad_request) return line.error().code == ErrorCode::timeout;
    if (line && !*line) return false;
    if (line && trim(**line).empty()) continue;
    if (const auto message = line.and_then([](const auto& text) { return parse_json(*text); })) {
      server.on_message(*message, output);
    } else {
      output->send(error_message({}, RpcError::parse_error, message.error().message));
    }
  }
}

}  // namespace

Result<> serve_stdio(Environment environment, std::string agent) {
  // Without systemd there is no desktop to find, and the other two surfaces still work.
  if (environment.get("DISPLAY").empty()) std::ignore = add_session_variables(environment.variables);
  Server server{{.agent = std::move(agent),
                 .session = fresh_session_name(),
                 .settings = store::settings_from(posix::Places::of(environment).config_file),
                 .connect = [&environment] { return client::Link::open(environment); }}};
  const auto channel = std::make_shared<StandardOutput>();
  posix::RecordReader lines{STDIN_FILENO, '\n', longest_message};

  // Calls that are under way when the input ends are still answered, for as long as someone reads the output.
  for (bool reading = true; reading || server.has_calls();) {
    enum Source : std::uint8_t { input, output };
    std::vector<pollfd> sources{{reading ? STDIN_FILENO : -1, POLLIN}, {STDOUT_FILENO, 0}};
    Deadline due{Clock::time_point::max()};
    server.watch(sources, due.at);
    ENSURE(posix::wait_for(sources, due));
    if (sources[output].revents != 0) break;
    if (sources[input].revents != 0) reading = take_input(lines, server, channel);
    server.pump();
    if (!reading) server.cancel_if(&Call::awaits_client);
  }
  return {};
}

}  // namespace offstage::mcp
