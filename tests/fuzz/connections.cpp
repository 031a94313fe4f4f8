#include <set>
#include <thread>

#include <spdlog/logger.h>
#include <sys/eventfd.h>

#include "apps/daemon/server.hpp"
#include "apps/mcp/server.hpp"
#include "messages/text/text.hpp"
#include "platform/posix/socket.hpp"
#include "platform/posix/wait.hpp"
#include "platform/store/file_store.hpp"
#include "tests/fuzz/readers.hpp"

namespace offstage::fuzz {
namespace {

class NoSurface final : public Surface {
  Result<Handles> attach(const Visit& /*visit*/, const Deadline& /*deadline*/) override {
    return fail(ErrorCode::unavailable, "there are no windows here");
  }
  Remains release(const SessionId& /*session*/, Disposal /*disposal*/) override { return Remains::nothing; }
};

Result<SharedSettings> settings() {
  Settings quiet;
  quiet.preview.bar = quiet.preview.auto_show = false;
  return std::make_shared<const Settings>(quiet);
}

/// The real daemon, on a thread of this process. It has no surface and no model, so no input can make it
/// start a program or reach an address.
class Daemon {
 public:
  Daemon() {
    const posix::Backend backend{nullptr, std::make_shared<spdlog::logger>("fuzz"), places};
    require(posix::make_private_folder(places.runtime) && posix::make_private_folder(places.state));
    const Ports ports{
        .settings = settings,
        .make_surface = [](SurfaceKind /*kind*/) { return std::make_unique<NoSurface>(); },
        .apps = [](const Environment& /*environment*/) { return std::vector<App>{{"Editor", "editor"}}; },
        .store = store::make_file_store(places.state),
        .log = backend.log};
    thread_ =
        std::jthread{[this, ports, backend, listener = posix::listen_at(places.socket()).value()]() mutable {
          std::ignore = daemon::serve(ports, backend, std::move(listener), ending_);
        }};
  }

  ~Daemon() { ::eventfd_write(ending_.get(), 1); }

  /// Leaves nothing for the next input to find.
  void reset() const {
    client::Link link = client::Link::connect(environment).value();
    require(link.request({{"op", "stop"}, {"all", true}}).has_value());
    const Json status = link.request({{"op", "status"}}).value();
    for (const Json& session : status["sessions"])
      std::ignore = link.request({{"op", "dismiss"}, {"session", session["id"]}});
    std::error_code ignored;
    std::filesystem::remove_all(places.state / "journals", ignored);
  }

 private:
  posix::TempFolder home_ = posix::TempFolder::make("offstage-fuzz").value();

 public:
  const Environment environment{{{"OFFSTAGE_HOME", home_.path()}}};
  const posix::Places places = posix::Places::of(environment);

 private:
  posix::Fd ending_{::eventfd(0, EFD_CLOEXEC)};
  std::jthread thread_;
};

const Daemon& the_daemon() {
  static const Daemon daemon;
  return daemon;
}

/// Whether a request would end the daemon, start a program, name a file or reach another node.
bool reaches_outside(std::string_view line) {
  static const std::set<Json> inward{"approvals", "autopilot", "call",     "cancel", "controls", "decide",
                                     "dismiss",   "do",        "evidence", "hand",   "hello",    "history",
                                     "log",       "picture",   "replay",   "review", "save",     "status",
                                     "stop",      "subscribe", "takeover", "watch"};
  const Json request = parse_json(line).value_or(Json{});
  return (request.contains("op") && request["op"].is_string() && !inward.contains(request["op"])) ||
         request.contains("out") || request.contains("rows") || request.contains("results");
}

class Sink final : public mcp::Channel {
  void send(const Json& message) override { require(message.value("jsonrpc", "") == "2.0"); }
};

}  // namespace

void read_socket(std::string_view input) {
  if (std::ranges::any_of(split(input, '\n'), reaches_outside)) return;
  const posix::Fd socket = posix::connect_to(the_daemon().places.socket()).value();
  require(
      posix::write_all(socket, std::string{input} + "\n{\"id\":7654321,\"op\":\"status\"}\n").has_value());
  // Whatever came before, the connection must still answer.
  posix::RecordReader replies{socket.get()};
  while (parse_json(replies.next().value().value()).value().value("id", 0) != 7654321) {
  }
  the_daemon().reset();
}

void read_mcp(std::string_view input) {
  bool connected = false;
  {
    mcp::Server server{{.agent = "default", .session = "fuzz", .settings = settings, .connect = [&connected] {
                          connected = true;
                          return client::Link::connect(the_daemon().environment);
                        }}};
    const auto sink = std::make_shared<Sink>();
    for (const std::string_view line : split(input, '\n')) {
      if (const auto message = parse_json(line)) server.on_message(*message, sink);
    }
    while (server.has_calls()) {
      std::vector<pollfd> sources;
      Deadline due{Clock::time_point::max()};
      server.watch(sources, due.at);
      require(posix::wait_for(sources, due).has_value());
      server.pump();
      server.cancel_if(&mcp::Call::awaits_client);
    }
  }
  if (connected) the_daemon().reset();
}

}  // namespace offstage::fuzz
