#include "platform/posix/tcp.hpp"

#include <array>
#include <memory>

#include <netdb.h>

#include "messages/text/text.hpp"
#include "platform/posix/fd.hpp"
#include "platform/posix/wait.hpp"

namespace offstage::posix {
namespace {

/// Tries `use` with a new socket for each of the host's addresses, until it gives 0 and not an `errno`.
template <class Use>
Result<> with_any_address(const Endpoint& endpoint, std::string_view doing, const Use& use) {
  const addrinfo hints{.ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (const int fault =
          ::getaddrinfo(endpoint.host.c_str(), std::to_string(endpoint.port).c_str(), &hints, &found))
    return fail(ErrorCode::unavailable, "cannot find the host {}: {}", quote(endpoint.host),
                ::gai_strerror(fault));
  const std::unique_ptr<addrinfo, decltype(&::freeaddrinfo)> addresses{found, ::freeaddrinfo};
  int error = 0;
  for (const addrinfo* address = found; address != nullptr; address = address->ai_next) {
    const Fd socket{::socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)};
    error = socket ? use(socket.get(), *address) : errno;
    if (error == 0) return {};
  }
  errno = error;
  return fail_errno(fmt::format("{} {}", doing, escape(to_string(endpoint))));
}

}  // namespace

Result<Endpoint> Endpoint::parse(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  std::string_view host = text.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  const auto port = parse_number<std::uint16_t>(text.substr(colon + 1));
  if (colon == std::string_view::npos || host.empty() || port.value_or(0) == 0)
    return fail(ErrorCode::bad_request, "{} is not HOST:PORT, with a port from 1 to 65535", quote(text));
  return Endpoint{std::string{host}, *port};
}

std::string to_string(const Endpoint& endpoint) {
  const bool bracketed = endpoint.host.find(':') != std::string::npos;
  return fmt::format("{}:{}", bracketed ? "[" + endpoint.host + "]" : endpoint.host, endpoint.port);
}

Result<> check_listenable(const Endpoint& endpoint) {
  return with_any_address(endpoint, "listen at", [](int socket, const addrinfo& address) {
    const int on = 1;
    ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    return ::bind(socket, address.ai_addr, address.ai_addrlen) == 0 ? 0 : errno;
  });
}

Result<> check_reachable(const Endpoint& endpoint, const Deadline& deadline) {
  return with_any_address(endpoint, "reach", [&deadline](int socket, const addrinfo& address) {
    if (::connect(socket, address.ai_addr, address.ai_addrlen) != 0 && errno != EINPROGRESS) return errno;
    std::array<pollfd, 1> connecting{{{socket, POLLOUT}}};
    std::ignore = wait_for(connecting, deadline);
    int error = ETIMEDOUT;
    socklen_t size = sizeof error;
    if (connecting[0].revents != 0) ::getsockopt(socket, SOL_SOCKET, SO_ERROR, &error, &size);
    return error;
  });
}

}  // namespace offstage::posix
