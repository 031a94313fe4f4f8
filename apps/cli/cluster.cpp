#include "apps/cli/commands.hpp"
#include "apps/cli/output.hpp"
#include "apps/client/link.hpp"
#include "messages/model/node.hpp"
#include "messages/text/text.hpp"
#include "platform/posix/wait.hpp"

namespace offstage::cli {
namespace {

using namespace std::chrono_literals;

/// Time for a few tries.
constexpr auto joining_limit = 6s;

/// Makes a request after which the daemon's engine starts again, and gives a link to the new one.
Result<client::Link> change(const Options& options, Json request) {
  TRY(client::Link link, client::Link::open(options.environment));
  ENSURE(link.request(std::move(request)));
  while (link.receive()) {
  }
  return client::Link::open(options.environment);
}

Json node_named(const Json& cluster, std::string_view name) {
  for (const Json& node : cluster["nodes"]) {
    if (node["name"] == name) return node;
  }
  return Json::object();
}

Result<Exit> report(const Options& options, const Json& result, const std::string& news) {
  options.json ? print_json(result) : print(news);
  return Exit::success;
}

}  // namespace

Result<Exit> cluster_init(const Options& options) {
  TRY(client::Link link, change(options, {{"op", "cluster_init"}, {"listen", options.value}}));
  TRY(const Json cluster, link.request({{"op", "cluster_nodes"}}));
  if (const std::string problem = node_named(cluster, this_node).value("problem", ""); !problem.empty())
    return fail(ErrorCode::unavailable, "{}. The daemon keeps trying.", problem);
  return report(
      options, cluster,
      fmt::format("Listening at {}. Next: offstage cluster invite NAME --out FILE", escape(options.value)));
}

Result<Exit> cluster_invite(const Options& options) {
  TRY(const Json invitation, ask_daemon(options, {{"op", "cluster_invite"},
                                                  {"name", options.node},
                                                  {"out", absolute(options, options.file)},
                                                  {"address", options.value}}));
  return report(
      options, invitation,
      fmt::format("{0} holds a private key, and the address {1}. Copy it to {2} over a secure channel, "
                  "and run there: offstage cluster join {0}",
                  escape(options.file), escape(invitation.value("address", "")), options.node));
}

Result<Exit> cluster_join(const Options& options) {
  TRY(client::Link link,
      change(options, {{"op", "cluster_join"}, {"file", absolute(options, options.file)}}));
  for (const Deadline deadline = Deadline::after(joining_limit);;) {
    TRY(const Json cluster, link.request({{"op", "cluster_nodes"}}));
    const Json coordinator = node_named(cluster, coordinating_node);
    if (coordinator.value("state", "") == "up")
      return report(options, cluster,
                    fmt::format("Joined the cluster at {}.", escape(cluster.value("address", ""))));
    if (deadline.passed()) {
      return fail(ErrorCode::unavailable,
                  "not joined: {}\nThe daemon keeps trying until `offstage cluster leave`.",
                  coordinator.value("problem", ""));
    }
    ENSURE(posix::pause(20ms, deadline));
  }
}

Result<Exit> cluster_leave(const Options& options) {
  ENSURE(change(options, {{"op", "cluster_leave"}}));
  return report(options, Json::object(), "This node is in no cluster now, and its keys are deleted.");
}

Result<Exit> cluster_nodes(const Options& options) {
  TRY(const Json cluster, ask_daemon(options, {{"op", "cluster_nodes"}}));
  std::vector<std::string> lines;
  for (const Json& node : cluster["nodes"]) {
    const bool works = node["state"] == "up" && node["name"] != coordinating_node;
    const std::string load =
        works ? fmt::format("{} of {} slots in use ", node.value("sessions", 0), node.value("slots", 0)) : "";
    lines.emplace_back(trim(fmt::format("{:<16} {:<5} {}{}", node.value("name", ""), node.value("state", ""),
                                        load, node.value("problem", ""))));
  }
  return report(options, cluster, fmt::format("{}", fmt::join(lines, "\n")));
}

}  // namespace offstage::cli
