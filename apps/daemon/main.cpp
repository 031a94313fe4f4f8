#include <csignal>
#include <iostream>

#include <fcntl.h>
#include <malloc.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/rotating_file_sink.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <sys/file.h>
#include <sys/signalfd.h>

#include "apps/daemon/server.hpp"
#include "apps/wiring/wiring.hpp"
#include "platform/posix/environment.hpp"
#include "platform/posix/socket.hpp"
#include "platform/store/settings_file.hpp"

namespace offstage::daemon {
namespace {

constexpr std::size_t log_bytes = std::size_t{1} << 20;

/// Called before any thread starts, so that every thread leaves these signals to the descriptor.
posix::Fd take_over_signals() {
  // Each comes with a failed write, which is handled where it happens.
  for (const int number : {SIGPIPE, SIGXFSZ}) std::signal(number, SIG_IGN);
  sigset_t endings;
  ::sigemptyset(&endings);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) ::sigaddset(&endings, number);
  ::pthread_sigmask(SIG_BLOCK, &endings, nullptr);
  return posix::Fd{::signalfd(-1, &endings, SFD_CLOEXEC)};
}

/// The lock makes this the only daemon, and so makes it safe to replace a stale socket.
Result<posix::Fd> take_lock(const posix::Places& places) {
  ENSURE(posix::make_private_folder(places.runtime));
  posix::Fd lock{::open((places.runtime / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR)};
  if (!lock) return posix::fail_errno("open the daemon's lock");
  if (::flock(lock.get(), LOCK_EX | LOCK_NB) != 0)
    return fail(ErrorCode::busy, "a daemon is already running");
  return lock;
}

std::shared_ptr<spdlog::logger> make_log(const posix::Places& places, bool background) {
  spdlog::sink_ptr sink = std::make_shared<spdlog::sinks::stderr_sink_mt>();
  if (background)
    sink = std::make_shared<spdlog::sinks::rotating_file_sink_mt>(places.state / "daemon.log", log_bytes, 1);
  auto log = std::make_shared<spdlog::logger>("offstage", std::move(sink));
  log->flush_on(spdlog::level::info);
  return log;
}

Result<> run(bool background) {
  // With an arena for each thread, every session would keep the memory of its largest read.
  ::mallopt(M_ARENA_MAX, 2);  // NOLINT(concurrency-mt-unsafe): no other thread has started
  const posix::Fd signals = take_over_signals();
  const auto places = posix::Places::of(posix::current_environment());
  // The daemon leaves its working folder, and reads its environment again. No other thread has started.
  if (!posix::current_environment().get("OFFSTAGE_HOME").empty())
    ::setenv("OFFSTAGE_HOME", places.config_file.parent_path().c_str(), 1);  // NOLINT(concurrency-mt-unsafe)
  const auto lock = take_lock(places);
  if (!lock) return background && lock.error().code == ErrorCode::busy ? Result<>{} : failure(lock);
  ENSURE(posix::make_private_folder(places.state));
  const posix::Backend backend{std::make_shared<posix::Spawner>(), make_log(places, background), places};
  TRY(posix::Fd listener, posix::listen_at(places.socket()));
  backend.log->info("listening at {}", places.socket().string());

  // The client that started this daemon reads its standard error to the end, so closing it means "ready".
  if (background) ::dup2(STDOUT_FILENO, STDERR_FILENO);
  std::filesystem::current_path("/");
  const Ports ports = make_ports(backend, store::settings_from(places.config_file));
  while (serve(ports, backend, std::move(listener), signals) == Afterwards::restart) {
    TRY(listener, posix::listen_at(places.socket()));
  }
  return {};
}

}  // namespace
}  // namespace offstage::daemon

int main(int argc, char** argv) {
  try {
    const auto served = offstage::daemon::run(argc == 2 && std::string_view{argv[1]} == "--background");
    if (served) return 0;
    std::cerr << served.error().message << '\n';
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
  }
  return 1;
}
