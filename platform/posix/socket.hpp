#pragma once

#include "platform/posix/fd.hpp"
#include "platform/posix/files.hpp"

// Unix stream sockets between processes of one user. A peer that belongs to another user is refused.

namespace offstage::posix {

/// Listens at `path`, in place of whatever was there. Only the user can connect.
Result<Fd> listen_at(const Path& path);

Result<Fd> accept_from(const Fd& listener);

Result<Fd> connect_to(const Path& path);

/// The process at the other end.
int peer_of(const Fd& socket);

}  // namespace offstage::posix
