#include "apps/daemon/server.hpp"

#include <array>

#include <caf/actor_system_config.hpp>
#include <spdlog/logger.h>
#include <sys/eventfd.h>

#include "actors/supervisor.hpp"
#include "actors/support/actor.hpp"
#include "apps/daemon/connection.hpp"
#include "apps/daemon/network.hpp"
#include "apps/daemon/views.hpp"
#include "platform/posix/socket.hpp"
#include "platform/posix/wait.hpp"

namespace offstage::daemon {

namespace {

/// Credentials that cannot be used leave this node on its own. `cluster nodes` says why.
std::optional<tls::Credentials> take_up_cluster(caf::actor_system_config& config,
                                                const posix::Backend& backend) {
  const auto credentials = tls::own_credentials(backend.places);
  const auto ready = credentials.and_then([&](const std::optional<tls::Credentials>& own) {
    return own ? configure_network(config, *own, backend.places.runtime) : Result<>{};
  });
  if (ready) return *credentials;
  backend.log->error("{}", ready.error().message);
  return std::nullopt;
}

}  // namespace

Afterwards serve(Ports ports, const posix::Backend& backend, posix::Fd listener, const posix::Fd& signals) {
  const posix::Fd engine_gone{::eventfd(0, EFD_CLOEXEC)};
  const auto own = std::make_shared<store::OwnRegistry>(backend.places);
  Views views{backend, ports.settings, own};
  caf::actor_system_config config;
  // The default scheduler polls for work, and costs a third of a core at a few requests a second.
  config.set("scheduler.policy", caf::atom("sharing"));
  // Only actors that never block run on the scheduler, so more threads would add nothing.
  config.set("scheduler.max-threads", 2);
  const auto credentials = take_up_cluster(config, backend);
  std::atomic<bool> restarts = false;
  caf::actor_system system{config};

  ports.settings = own->added_to(std::move(ports.settings));
  Engine engine{.supervisor = spawn_supervisor(system, ports),
                .own = own,
                .ports = std::make_shared<const Ports>(ports),
                .mcp = std::make_shared<mcp::Endpoints>(own),
                .places = backend.places,
                .views = &views,
                .restarts = &restarts};
  if (credentials)
    engine.gateway = start_gateway(system, engine.ports, engine.supervisor, *credentials, backend.places);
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
    if (restarts) break;
    if (auto socket = posix::accept_from(listener)) {
      spawn_connection(system, engine, ClientId{++clients}, std::move(*socket));
    } else {
      ports.log->warn("{}", socket.error().message);
      std::ignore = posix::pause(Duration{50}, {Clock::time_point::max()});
    }
  }
  listener = {};
  ports.log->info(restarts ? "restarting" : "shutting down");
  return restarts ? Afterwards::restart : Afterwards::exit;
}

}  // namespace offstage::daemon
