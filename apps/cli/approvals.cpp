#include "apps/cli/commands.hpp"
#include "apps/cli/conversation.hpp"
#include "apps/cli/output.hpp"

namespace offstage::cli {
namespace {

Result<Exit> watch(const Options& options, client::Link link) {
  Conversation conversation{std::move(link)};
  const bool prompt = !options.json && Conversation::at_terminal();
  const auto show = [&](const std::string& event, const Json& request) {
    if (event == "approval" && !prompt) options.json ? print_json(request) : print(request_text(request));
    return true;
  };
  ENSURE(conversation.subscribe("none", "all", prompt));
  // Any reply proves that the subscription before it holds.
  ENSURE(conversation.request({{"op", "status"}}, show));
  tell(prompt ? "Waiting for requests."
              : "Waiting for requests. Answer with `offstage approve ID` or `offstage reject ID`.");
  ENSURE(conversation.listen(show));
  return Exit::success;
}

Result<Exit> decide(const Options& options, bool approved) {
  TRY(client::Link link, client::Link::open(options.environment));
  TRY(const Json result, link.request({{"op", "decide"},
                                       {"approval", options.approval},
                                       {"approved", approved},
                                       {"reason", options.reason}}));
  if (options.json) print_json(result);
  return Exit::success;
}

}  // namespace

Result<Exit> approvals(const Options& options) {
  TRY(client::Link link, client::Link::open(options.environment));
  if (options.follow) return watch(options, std::move(link));
  TRY(const Json result, link.request({{"op", "approvals"}}));
  if (options.json) {
    print_json(result);
    return Exit::success;
  }
  if (result["approvals"].empty()) print("No requests are waiting.");
  for (const Json& request : result["approvals"]) print(request_text(request));
  return Exit::success;
}

Result<Exit> approve(const Options& options) { return decide(options, true); }

Result<Exit> reject(const Options& options) { return decide(options, false); }

}  // namespace offstage::cli
