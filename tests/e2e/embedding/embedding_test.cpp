#include <future>
#include <sstream>

#include <caf/actor_system_config.hpp>
#include <caf/function_view.hpp>
#include <spdlog/logger.h>
#include <spdlog/sinks/ostream_sink.h>

#include "actors/supervisor.hpp"
#include "actors/support/actor.hpp"
#include "apps/wiring/wiring.hpp"
#include "messages/tools/parse.hpp"
#include "platform/posix/environment.hpp"
#include "tests/e2e/workflows/register.hpp"
#include "tests/support/display.hpp"
#include "tests/support/paths.hpp"

namespace offstage::test {
namespace {

template <Request M>
ReplyTo<M> request(const SupervisorActor& supervisor, M message) {
  return *caf::make_function_view(supervisor)(std::move(message));
}

/// The masks of the signals that this process catches and ignores. glibc takes some above 31 for its threads.
std::vector<unsigned> signal_handling() {
  const std::string status = must(posix::read_file("/proc/self/status"));
  std::vector<unsigned> masks;
  for (const std::string field : {"SigIgn:", "SigCgt:"})
    masks.push_back(std::stoull(status.substr(status.find(field) + field.size()), nullptr, 16) & 0x7FFFFFFFU);
  return masks;
}

/// A supervisor in a host's system, with a folder, settings and logger of its own.
struct Embedded {
  Embedded(caf::actor_system& system, Preset preset) {
    Settings settings;
    settings.policy.preset = preset;
    settings.limits.sessions = 1;
    const auto logger =
        std::make_shared<spdlog::logger>("host", std::make_shared<spdlog::sinks::ostream_sink_mt>(log));
    supervisor = spawn_supervisor(system, must(make_ports(folder.path(), settings, logger)));
  }
  ~Embedded() { caf::anon_send(supervisor, msg::Shutdown{.force = true}); }

  ToolResult call(std::string_view tool, const Json& arguments) const {
    const Caller caller{.local = true, .environment = posix::current_environment()};
    return *request(supervisor,
                    msg::CallIn{{.name = "same", .caller = caller}, {*tool::parse(tool, arguments), caller}});
  }

  ToolResult enter(const std::string& url, const std::string& name) const {
    call("open_urls", {{"urls", {url}}});
    call("perform", {{"action", "fill"}, {"name", "Name"}, {"text", name}});
    return call("perform", {{"action", "click"}, {"name", "Save"}});
  }

  posix::TempFolder folder = must(posix::TempFolder::make("offstage-host"));
  static inline std::ostringstream log;
  SupervisorActor supervisor;
};

}  // namespace

TEST_CASE(
    "the example builds against the installed package, and does a browser task in its own actor system") {
  Offstage shell;
  const auto run = [&shell](std::vector<std::string> command) {
    const Output output = shell.start_program(std::move(command)).finish();
    if (output.status != 0) FAIL(output.out << output.err);
    return output;
  };
  const posix::Path prefix = shell.home() / "prefix";
  run({"cmake", "--install", binary_dir(), "--prefix", prefix});
  std::filesystem::copy(source_dir() / "apps/examples", shell.home() / "example");
  run({"cmake", "-S", "example", "-B", "build", "-G", "Ninja",
       std::string{"-DCMAKE_CXX_COMPILER="} + OFFSTAGE_COMPILER,
       std::string{"-DCMAKE_CXX_FLAGS="} + OFFSTAGE_COMPILER_FLAGS,
       std::string{"-DCMAKE_EXE_LINKER_FLAGS="} + OFFSTAGE_LINKER_FLAGS,
       "-DCMAKE_PREFIX_PATH=" + prefix.string()});
  run({"cmake", "--build", "build"});

  const Register form;
  const Output signing = run({shell.home() / "build/host", "data", form.site.url(), "Ada"});
  CHECK(form.names() == std::vector<std::string>{"Ada"});
  CHECK_THAT(signing.out, Contains("Stored as receipt"));
  CHECK_THAT(signing.err, Contains("approved by the person"));
  CHECK(shell.run({"status", "--json"}).json()["sessions"].empty());
  CHECK_THAT(run({prefix / "bin/offstage", "--version"}).out, StartsWith("offstage "));
}

TEST_CASE("the docs quote the example as it is") {
  const std::string example = must(posix::read_file(source_dir() / "apps/examples/host.cpp"));
  CHECK_THAT(must(posix::read_file(source_dir() / "docs/embedding.md")), Contains(example));
}

TEST_CASE("two supervisors in one process keep their own settings, slots and sessions") {
  const Register form;
  const auto signals = signal_handling();
  caf::actor_system_config config;
  config.set("scheduler.policy", caf::atom("sharing"));
  std::optional<caf::actor_system> system{std::in_place, config};
  std::optional<Embedded> strict{std::in_place, *system, Preset::balanced};
  std::optional<Embedded> free{std::in_place, *system, Preset::autonomous};

  auto refused = std::async([&] { return strict->enter(form.site.url(), "Eve"); });
  CHECK(free->enter(form.site.url(), "Ada").outcome == Outcome::changed);
  CHECK(refused.get().code == ErrorCode::needs_approval);
  CHECK(must(request(free->supervisor, msg::GetStatus{})).size() == 1);

  const SessionId ended = must(request(strict->supervisor, msg::GetStatus{})).at(0).id;
  must(request(strict->supervisor, msg::Shutdown{}));
  CHECK(free->enter(form.site.url(), "Grace").outcome == Outcome::changed);
  CHECK(form.names() == std::vector<std::string>{"Ada", "Grace"});
  CHECK(signal_handling() == signals);

  must(request(free->supervisor, msg::Shutdown{}));
  strict->supervisor = free->supervisor = nullptr;
  system.reset();
  CHECK_THAT(Embedded::log.str(), Contains(ended.text));
}

}  // namespace offstage::test
