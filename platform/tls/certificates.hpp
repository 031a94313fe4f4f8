#pragma once

#include <string>

#include "messages/model/error.hpp"

namespace offstage::tls {

/// A certificate and its private key, as PEM.
struct Identity {
  std::string certificate;
  std::string key;
};

/// CAF checks no host names. It is the purpose that keeps a member from posing as the coordinating node.
enum class Purpose : std::uint8_t { authority, server, client };

/// Makes a key, and a certificate signed by `authority`. An authority's own is signed by itself.
Result<Identity> issue(const std::string& name, Purpose purpose, const Identity& authority = {});

/// Fails unless the key is the certificate's, and the authority has signed that.
Result<> verify(const Identity& identity, const std::string& authority);

}  // namespace offstage::tls
