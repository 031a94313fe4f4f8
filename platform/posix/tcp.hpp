#pragma once

#include <cstdint>
#include <string>

#include "messages/model/deadline.hpp"

namespace offstage::posix {

struct Endpoint {
  std::string host;
  std::uint16_t port = 0;

  /// Reads `HOST:PORT`, with an IPv6 address in brackets.
  static Result<Endpoint> parse(std::string_view text);

  bool operator==(const Endpoint&) const = default;
};

std::string to_string(const Endpoint& endpoint);

/// Whether this machine could listen there.
Result<> check_listenable(const Endpoint& endpoint);

/// Whether something answers there. Unlike a plain `connect`, it gives up at the deadline.
Result<> check_reachable(const Endpoint& endpoint, const Deadline& deadline);

}  // namespace offstage::posix
