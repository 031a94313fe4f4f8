#include "platform/tls/credentials.hpp"

#include "messages/model/node.hpp"
#include "messages/text/text.hpp"
#include "messages/wire/json.hpp"

namespace offstage::tls {
namespace {

constexpr int format_version = 1;

Result<Credentials> decode(const Json& json) {
  try {
    if (json.at("version") != format_version)
      return fail(ErrorCode::bad_request, "it was written by a newer Offstage");
    Credentials credentials{json.at("name"),
                            {},
                            {json.at("certificate"), json.at("key")},
                            {json.at("authority"), json.value("authority_key", "")},
                            json.value("invited", std::set<std::string>{})};
    TRY(credentials.address, posix::Endpoint::parse(json.at("address").get<std::string>()));
    ENSURE(verify(credentials.own, credentials.authority.certificate));
    return credentials;
  } catch (const Json::exception& fault) {
    return fail(ErrorCode::bad_request, "{}", fault.what());
  }
}

}  // namespace

Result<Credentials> Credentials::found(posix::Endpoint address) {
  TRY(Identity authority, issue("Offstage cluster", Purpose::authority));
  TRY(Identity own, issue(std::string{coordinating_node}, Purpose::server, authority));
  return Credentials{std::string{coordinating_node}, std::move(address), std::move(own),
                     std::move(authority)};
}

Result<Credentials> Credentials::invite(const std::string& member, posix::Endpoint reached_at) {
  if (!is_node_name(member)) {
    return fail(ErrorCode::bad_request,
                "{} cannot name a node. Use up to 63 letters, digits, dots, hyphens and underscores, and "
                "none of {}, {} and {}.",
                quote(member), any_node, this_node, coordinating_node);
  }
  TRY(Identity theirs, issue(member, Purpose::client, authority));
  invited.insert(member);
  return Credentials{member, std::move(reached_at), std::move(theirs), {authority.certificate}};
}

Result<Credentials> Credentials::read(const posix::Path& file) {
  TRY(const std::string text, posix::read_file(file));
  auto credentials = parse_json(text).and_then(decode);
  if (credentials) return credentials;
  return fail(ErrorCode::bad_request, "{} does not hold a cluster's credentials: {}", escape(file.string()),
              credentials.error().message);
}

Result<> Credentials::write(const posix::Path& file) const {
  Json json{{"version", format_version},      {"name", name},   {"address", to_string(address)},
            {"certificate", own.certificate}, {"key", own.key}, {"authority", authority.certificate}};
  if (coordinates()) json.update({{"authority_key", authority.key}, {"invited", invited}});
  return posix::replace_file(file, json.dump(2) + '\n');
}

posix::Path credentials_file(const posix::Places& places) { return places.state / "cluster.json"; }

Result<std::optional<Credentials>> own_credentials(const posix::Places& places) {
  if (std::error_code ignored; !std::filesystem::exists(credentials_file(places), ignored))
    return std::nullopt;
  return Credentials::read(credentials_file(places));
}

}  // namespace offstage::tls
