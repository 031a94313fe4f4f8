#include "platform/posix/socket.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

#include "messages/text/text.hpp"

namespace offstage::posix {
namespace {

/// Makes a socket, and binds or connects it. An address holds only 107 bytes, so the folder is named by a
/// descriptor and may lie at any depth.
Result<Fd> open_socket(const Path& path, decltype(::connect)* attach, std::string_view verb) {
  const Fd folder{::open(path.parent_path().c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC)};
  Fd socket{folder ? ::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0) : -1};
  sockaddr_un address{.sun_family = AF_UNIX};
  fmt::format_to_n(address.sun_path, sizeof address.sun_path - 1, "/proc/self/fd/{}/{}", folder.get(),
                   path.filename().string());
  if (socket && attach(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0)
    return socket;
  return fail_errno(fmt::format("{} {}", verb, quote(path.string())));
}

Result<ucred> identify_peer(const Fd& socket) {
  ucred peer{};
  socklen_t size = sizeof peer;
  if (::getsockopt(socket.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0)
    return fail_errno("identify the peer");
  return peer;
}

Result<Fd> with_own_peer(Fd socket) {
  TRY(const ucred peer, identify_peer(socket));
  if (peer.uid != ::geteuid())
    return fail(ErrorCode::permission, "the other end of the socket belongs to user {}", peer.uid);
  return socket;
}

}  // namespace

Result<Fd> listen_at(const Path& path) {
  ::unlink(path.c_str());
  TRY(Fd socket, open_socket(path, ::bind, "listen at"));
  if (::chmod(path.c_str(), S_IRUSR | S_IWUSR) != 0 || ::listen(socket.get(), SOMAXCONN) != 0)
    return fail_errno("listen");
  return socket;
}

Result<Fd> accept_from(const Fd& listener) {
  Fd socket{::accept4(listener.get(), nullptr, nullptr, SOCK_CLOEXEC)};
  if (!socket) return fail_errno("accept a connection");
  return with_own_peer(std::move(socket));
}

int peer_of(const Fd& socket) { return identify_peer(socket).value_or(ucred{}).pid; }

Result<Fd> connect_to(const Path& path) {
  return open_socket(path, ::connect, "connect to").and_then(with_own_peer);
}

}  // namespace offstage::posix
