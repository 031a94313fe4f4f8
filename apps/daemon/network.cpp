#include "apps/daemon/network.hpp"

#include <caf/actor_system_config.hpp>
#include <caf/io/middleman.hpp>
#include <caf/openssl/manager.hpp>
#include <caf/openssl/publish.hpp>
#include <caf/openssl/remote_actor.hpp>
#include <dlfcn.h>
#include <openssl/err.h>
#include <openssl/ssl.h>

#include "actors/gateway.hpp"
#include "actors/member.hpp"
#include "messages/protocol/type_ids.hpp"
#include "messages/text/text.hpp"
#include "platform/posix/environment.hpp"
#include "platform/posix/installation.hpp"
#include "platform/store/session_folders.hpp"

// OpenSSL wants its thread's error queue cleared before each read and write, and CAF 0.17 never clears it.
// One wrong certificate or killed node would then fail every other connection. These take the place of its
// calls. NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
extern "C" int SSL_read(SSL* ssl, void* bytes, int count) {
  static const auto real = reinterpret_cast<decltype(&SSL_read)>(::dlsym(RTLD_NEXT, "SSL_read"));
  ERR_clear_error();
  return real(ssl, bytes, count);
}

extern "C" int SSL_write(SSL* ssl, const void* bytes, int count) {
  static const auto real = reinterpret_cast<decltype(&SSL_write)>(::dlsym(RTLD_NEXT, "SSL_write"));
  ERR_clear_error();
  return real(ssl, bytes, count);
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)

namespace offstage::daemon {
namespace {

using namespace std::chrono_literals;

/// Silence is noticed at the first heartbeat after the limit, so within 2.8 s. CAF also drops a connection
/// that is still shaking hands at a heartbeat, so two round trips must fit between them.
constexpr caf::timespan heartbeat = 400ms;
constexpr caf::timespan silence_limit = 2400ms;
constexpr auto connect_limit = 1500ms;

Result<> listen(const PublishedActor& gateway, const posix::Endpoint& address) {
  ENSURE(posix::check_listenable(address));
  // Untyped, so that another version gets as far as being told that it is one.
  if (caf::openssl::publish(caf::actor_cast<caf::actor>(gateway), address.port, address.host.c_str(), true))
    return {};
  return fail(ErrorCode::unavailable, "cannot listen at {}", escape(to_string(address)));
}

Result<PublishedActor> dial(caf::actor_system& system, const posix::Endpoint& address) {
  // CAF's own connect would block for two minutes in a partition.
  ENSURE(posix::check_reachable(address, Deadline::after(connect_limit)));
  if (auto gateway = caf::openssl::remote_actor(system, address.host, address.port))
    return caf::actor_cast<PublishedActor>(std::move(*gateway));
  return fail(
      ErrorCode::permission,
      "the TLS handshake with {} failed. This node's certificate is not from the cluster that listens "
      "there. Ask for a new invitation.",
      escape(to_string(address)));
}

}  // namespace

Result<> configure_network(caf::actor_system_config& config, const tls::Credentials& credentials,
                           const posix::Path& runtime) {
  const std::string own = key_copy(runtime);
  const std::string authority = runtime / "authority.pem";
  ENSURE(posix::replace_file(own, credentials.own.certificate + credentials.own.key));
  ENSURE(posix::replace_file(authority, credentials.authority.certificate));
  config.add_message_types<caf::id_block::offstage>();
  config.load<caf::io::middleman>().load<caf::openssl::manager>();
  config.openssl_certificate = config.openssl_key = own;
  config.openssl_cafile = authority;
  config.set("middleman.heartbeat-interval", heartbeat);
  config.set("middleman.connection-timeout", silence_limit);
  // Parcels are small, so handing each to another thread would cost more than reading it.
  config.set("middleman.workers", 0);
  return {};
}

GatewayActor start_gateway(caf::actor_system& system, const SharedPorts& ports, SupervisorActor supervisor,
                           const tls::Credentials& credentials, const posix::Places& places) {
  const posix::Endpoint address = credentials.address;
  if (credentials.coordinates()) {
    return spawn_gateway(system, ports, std::move(supervisor),
                         {std::string{posix::version()},
                          [address](const PublishedActor& gateway) { return listen(gateway, address); }});
  }
  spawn_member(
      system, ports, std::move(supervisor),
      {std::string{posix::version()}, credentials.name, [&system, address] { return dial(system, address); },
       posix::current_environment(), std::bind_front(store::make_session_folder, places),
       std::bind_front(store::read_session_folder, places)});
  return {};
}

}  // namespace offstage::daemon
