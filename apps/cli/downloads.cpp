#include "apps/cli/commands.hpp"
#include "apps/cli/output.hpp"
#include "apps/client/link.hpp"
#include "messages/model/node.hpp"
#include "messages/text/text.hpp"
#include "platform/posix/files.hpp"

namespace offstage::cli {
namespace {

/// The request that lists the session's files.
Result<Json> listing_for(const Options& options, client::Link& link) {
  Json listing{{"op", "downloads"}, {"session", options.session}, {"node", options.node}};
  TRY(const Json status, link.request({{"op", "status"}}));
  for (const Json& session : status["sessions"]) {
    if (session["id"] == options.session || session["name"] == options.session)
      listing.update({{"session", session["id"]}, {"node", session["node"]}});
  }
  if (!listing.value("node", "").empty()) return listing;
  TRY(const Json journal, link.request({{"op", "log"}, {"session", options.session}}));
  for (const Json& entry : journal["entries"]) listing["session"] = entry["session"];
  if (is_remote_id({listing["session"]})) {
    return fail(
        ErrorCode::bad_request,
        "that session is no longer listed. Give its id, {}, and with --node the node that its log names.",
        listing.value("session", ""));
  }
  listing["node"] = this_node;
  return listing;
}

/// The file appears only once it is whole.
Result<> copy(client::Link& link, Json request, const posix::Path& folder, const std::string& name) {
  if (std::error_code ignored; std::filesystem::exists(folder / name, ignored))
    return fail(ErrorCode::bad_request, "{} exists already, and was left as it is",
                quote((folder / name).string()));
  TRY(const auto staging, posix::TempFolder::make(".offstage-", folder));
  request.update({{"name", name}, {"out", staging.path() / name}});
  for (std::uint64_t offset = 0, size = 1; size > 0; offset += size) {
    request["offset"] = offset;
    TRY(const Json part, link.request(request));
    size = part["size"];
  }
  if (std::rename((staging.path() / name).c_str(), (folder / name).c_str()) == 0) return {};
  return posix::fail_errno("write " + quote(name));
}

}  // namespace

Result<Exit> downloads(const Options& options) {
  TRY(client::Link link, client::Link::open(options.environment));
  TRY(const Json request, listing_for(options, link));
  TRY(const Json listing, link.request(request));
  const Json& files = listing["files"];
  Exit exit = Exit::success;
  const posix::Path folder = absolute(options, options.file);
  if (std::error_code ignored; !options.file.empty()) std::filesystem::create_directories(folder, ignored);
  for (const Json& file : files) {
    const auto copied = options.file.empty() ? Result<>{} : copy(link, request, folder, file["name"]);
    if (!copied) {
      tell("offstage: " + copied.error().message);
      exit = Exit::failure;
    } else if (!options.json) {
      print(fmt::format("{:>12}  {}", file["size"].get<std::uint64_t>(), escape(file.value("name", ""))));
    }
  }
  if (options.json) print_json({{"files", files}});
  if (!options.json && files.empty()) print("The session has no files.");
  return exit;
}

}  // namespace offstage::cli
