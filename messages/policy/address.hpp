#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace offstage {

/// Where a web address leads, spelt one way however it was written.
struct Origin {
  std::string scheme;
  /// In lower-case ASCII, with no final dot. An IP address is in its usual form, with no brackets.
  std::string host;
  int port = 0;

  bool operator==(const Origin&) const = default;
};

/// Whether the scheme is one that names a host: `http`, `https`, `ws` or `wss`, or one that wraps these.
bool is_web_address(std::string_view url);

/// Reads the address as a browser does. Nothing if it is not a web address, or has no valid host.
std::optional<Origin> origin_of(std::string_view url);

/// `scheme://host`, with the port if it is not the usual one.
std::string to_string(const Origin& origin);

/// Whether a host is `pattern`, or with `*.example.com` that domain or one below it.
bool host_matches(std::string_view pattern, const Origin& origin);

bool is_loopback(const Origin& origin);

/// On this machine or its private network.
bool is_local(const Origin& origin);

/// `%41` becomes `A`.
std::string percent_decoded(std::string_view text);

}  // namespace offstage
