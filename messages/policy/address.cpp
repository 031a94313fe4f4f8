#include "messages/policy/address.hpp"

#include <algorithm>
#include <array>
#include <memory>

#include <arpa/inet.h>
#include <fmt/core.h>
#include <unicode/idna.h>

#include "messages/text/fold.hpp"
#include "messages/text/text.hpp"

// This follows the WHATWG URL standard and not RFC 3986, as libcurl does, because the gate must see the same
// host as the browser: to a browser `http://a\@b/` leads to `a`.

namespace offstage {
namespace {

constexpr int plain_port = 80;
constexpr int secure_port = 443;
constexpr auto npos = std::string_view::npos;

int usual_port(std::string_view scheme) {
  return scheme == "http" || scheme == "ws" ? plain_port : secure_port;
}

/// The scheme, and what follows its colon.
std::pair<std::string, std::string_view> split_scheme(std::string_view url) {
  url = trim(url);
  const auto colon = url.find(':');
  if (colon == npos) return {};
  std::string scheme = fold(url.substr(0, colon));
  const bool wraps = scheme == "blob" || scheme == "view-source" || scheme == "filesystem";
  return wraps ? split_scheme(url.substr(colon + 1)) : std::pair{std::move(scheme), url.substr(colon + 1)};
}

std::optional<std::string> ipv6_host(const std::string& text) {
  in6_addr address{};
  if (::inet_pton(AF_INET6, text.c_str(), &address) != 1) return std::nullopt;
  std::array<char, INET6_ADDRSTRLEN> usual{};
  if (IN6_IS_ADDR_V4MAPPED(&address))
    return ::inet_ntop(AF_INET, &address.s6_addr32[3], usual.data(), usual.size());
  return ::inet_ntop(AF_INET6, &address, usual.data(), usual.size());
}

std::optional<std::string> named_host(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  static const std::unique_ptr<const icu::IDNA> idna{
      icu::IDNA::createUTS46Instance(UIDNA_NONTRANSITIONAL_TO_ASCII, status)};
  std::string host;
  icu::StringByteSink<std::string> sink{&host};
  icu::IDNAInfo info;
  idna->nameToASCII_UTF8(percent_decoded(text), sink, info, status);
  while (host.ends_with('.')) host.pop_back();
  const auto forbidden = [](unsigned char byte) {
    return byte <= ' ' || byte > '~' ||
           std::string_view{"#%/:<>?@[\\]^|"}.find(static_cast<char>(byte)) != npos;
  };
  if (host.empty() || std::ranges::any_of(host, forbidden)) return std::nullopt;
  // This also reads `2130706433`, `0x7f.1` and `0177.0.0.1`, as browsers do.
  in_addr address{};
  if (::inet_aton(host.c_str(), &address) == 0) return host;
  std::array<char, INET_ADDRSTRLEN> usual{};
  return ::inet_ntop(AF_INET, &address, usual.data(), usual.size());
}

bool within_domain(std::string_view host, std::string_view domain) {
  return host == domain || (host.ends_with(domain) && host[host.size() - domain.size() - 1] == '.');
}

bool in_network(const Origin& origin, const char* network, unsigned bits) {
  in_addr address{};
  return ::inet_pton(AF_INET, origin.host.c_str(), &address) == 1 &&
         ::ntohl(address.s_addr ^ ::inet_addr(network)) >> (32 - bits) == 0;
}

}  // namespace

bool is_web_address(std::string_view url) {
  const std::string scheme = split_scheme(url).first;
  return scheme == "http" || scheme == "https" || scheme == "ws" || scheme == "wss";
}

std::optional<Origin> origin_of(std::string_view url) {
  if (!is_web_address(url)) return std::nullopt;
  auto [scheme, rest] = split_scheme(url);
  rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of("/\\\t\r\n")));
  std::string authority{rest.substr(0, rest.find_first_of("/\\?#"))};
  std::erase_if(authority, [](char byte) { return byte == '\t' || byte == '\r' || byte == '\n'; });
  authority.erase(0, authority.rfind('@') + 1);

  const bool bracketed = authority.starts_with('[');
  const auto colon = authority.find(':', bracketed ? authority.find(']') : 0);
  const std::string name = authority.substr(0, colon);
  const std::string digits = colon == npos ? "" : authority.substr(colon + 1);
  const auto host = bracketed ? ipv6_host(name.substr(1, name.size() - 2)) : named_host(name);
  const auto port = digits.empty() ? usual_port(scheme) : parse_number<int>(digits);
  if (!host || !port) return std::nullopt;
  return Origin{std::move(scheme), *host, *port};
}

std::string to_string(const Origin& origin) {
  const std::string host = origin.host.find(':') == npos ? origin.host : "[" + origin.host + "]";
  if (origin.port == usual_port(origin.scheme)) return fmt::format("{}://{}", origin.scheme, host);
  return fmt::format("{}://{}:{}", origin.scheme, host, origin.port);
}

bool host_matches(std::string_view pattern, const Origin& origin) {
  if (pattern == "*") return true;
  if (const auto scheme = pattern.find("://"); scheme != npos) pattern.remove_prefix(scheme + 3);
  const bool below = pattern.starts_with("*.");
  if (below) pattern.remove_prefix(2);
  const auto wanted = origin_of(fmt::format("{}://{}", origin.scheme, pattern));
  if (!wanted) return false;
  const bool names_port = pattern.find(fmt::format(":{}", wanted->port)) != npos;
  if (names_port && wanted->port != origin.port) return false;
  return below ? within_domain(origin.host, wanted->host) : origin.host == wanted->host;
}

bool is_loopback(const Origin& origin) {
  return within_domain(origin.host, "localhost") || origin.host == "::1" || origin.host == "::" ||
         in_network(origin, "127.0.0.0", 8) || in_network(origin, "0.0.0.0", 8);
}

bool is_local(const Origin& origin) {
  const std::string& host = origin.host;
  if (is_loopback(origin)) return true;
  if (host.find(':') != npos)
    return host.starts_with("fc") || host.starts_with("fd") || host.starts_with("fe");
  constexpr std::array domains{"local", "lan", "internal", "intranet", "corp", "home", "home.arpa"};
  return host.find('.') == npos ||
         std::ranges::any_of(domains, [&](const char* domain) { return within_domain(host, domain); }) ||
         in_network(origin, "10.0.0.0", 8) || in_network(origin, "172.16.0.0", 12) ||
         in_network(origin, "192.168.0.0", 16) || in_network(origin, "169.254.0.0", 16) ||
         in_network(origin, "100.64.0.0", 10);
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t index = 0; index < text.size(); ++index) {
    unsigned char byte = 0;
    const std::string_view digits = text.substr(index + 1, 2);
    const bool escaped = text[index] == '%' && digits.size() == 2 &&
                         std::from_chars(digits.begin(), digits.end(), byte, 16).ptr == digits.end();
    decoded += escaped ? static_cast<char>(byte) : text[index];
    if (escaped) index += 2;
  }
  return decoded;
}

}  // namespace offstage
