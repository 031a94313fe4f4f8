#include "apps/daemon/server.hpp"

#include <array>

#include <caf/actor_system_config.hpp>
#include <spdlog/logger.h>
#include <sys/eventfd.h>

#include "actors/supervisor.hpp"
#include "actors/support/actor.hpp"
#include "apps/daemon/connection.hpp"
#include "apps/daemon/views.hpp"
#include "platform/posix/socket.hpp"
#include "platform/posix/wait.hpp"

namespace offstage::daemon {

Result<> serve(Ports ports, const posix::Backend& backend, posix::Fd listener, const posix::Fd& signals) {
  const posix::Fd engine_gone{::eventfd(0, EFD_CLOEXEC)};
  const auto own = std::make_shared<store::OwnRegistry>(backend.places);
  Views views{backend, ports.settings, own};
  caf::actor_system_config config;
  // The default scheduler polls for work, and costs a third of a core at a few requests a second.
  config.set("scheduler.policy", caf::atom("sharing"));
  // Only actors that never block run on the scheduler, so more threads would add nothing.
  config.set("scheduler.max-threads", 2);
  caf::actor_system system{config};

  ports.settings = own->added_to(std::move(ports.settings));
  const Engine engine{
      spawn_supervisor(system, ports),       ports.store, own, std::make_shared<const Ports>(ports),
      std::make_shared<mcp::Endpoints>(own), &views};
  engine.supervisor->attach_functor([&engine_gone] { ::eventfd_write(engine_gone.get(), 1); });

  enum Source : std::uint8_t { client, signal, engine_exit };
  std::array<pollfd, 3> sources{
      {{listener.get(), POLLIN}, {signals.get(), POLLIN}, {engine_gone.get(), POLLIN}}};
  for (std::uint64_t clients = 0; sources[engine_exit].revents == 0;) {
    if (!posix::wait_for(sources, {Clock::time_point::max()})) continue;
    if (sources[signal].revents != 0) {
      sources[signal].fd = -1;
      caf::anon_send(engine.supervisor, msg::Shutdown{.force = true});
    }
    if (sources[client].revents == 0) continue;
    if (auto socket = posix::accept_from(listener)) {
      spawn_connection(system, engine, ClientId{++clients}, std::move(*socket));
    } else {
      ports.log->warn("{}", socket.error().message);
      std::ignore = posix::pause(Duration{50}, {Clock::time_point::max()});
    }
  }
  listener = {};
  ports.log->info("shutting down");
  return {};
}

}  // namespace offstage::daemon
