#pragma once

#include <optional>
#include <set>

#include "platform/posix/places.hpp"
#include "platform/posix/tcp.hpp"
#include "platform/tls/certificates.hpp"

namespace offstage::tls {

/// A node's place in a cluster. An invitation is a member's credentials, in the same format.
struct Credentials {
  std::string name;
  /// Where the coordinating node listens.
  posix::Endpoint address;
  Identity own;
  /// Only the coordinating node has its key.
  Identity authority;
  std::set<std::string> invited;

  bool coordinates() const { return !authority.key.empty(); }

  /// The coordinating node's, for a new cluster.
  static Result<Credentials> found(posix::Endpoint address);

  /// Makes a member's, with the address by which it reaches this node.
  Result<Credentials> invite(const std::string& member, posix::Endpoint reached_at);

  static Result<Credentials> read(const posix::Path& file);
  Result<> write(const posix::Path& file) const;
};

posix::Path credentials_file(const posix::Places& places);

/// Nothing if this node is in no cluster.
Result<std::optional<Credentials>> own_credentials(const posix::Places& places);

}  // namespace offstage::tls
