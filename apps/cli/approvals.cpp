#include "apps/cli/commands.hpp"
#include "apps/cli/conversation.hpp"
#include "apps/cli/output.hpp"
#include "messages/text/text.hpp"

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

/// Makes one request whose result says nothing but that it worked.
Result<Exit> order(const Options& options, Json request) {
  TRY(const Json result, ask_daemon(options, std::move(request)));
  if (options.json) print_json(result);
  return Exit::success;
}

Result<Exit> decide(const Options& options, bool approved) {
  return order(options, {{"op", "decide"},
                         {"approval", options.approval},
                         {"approved", approved},
                         {"reason", options.reason},
                         {"for", options.value.empty() ? "once" : options.value}});
}

std::string standing_text(const Json& approval) {
  const std::string session = approval.value("session", "");
  return fmt::format("{}  {} in {}, {}", approval.value("id", ""), approval.value("effect", ""),
                     quote(approval.value("place", "")),
                     session.empty() ? "always" : "for session " + session);
}

}  // namespace

Result<Exit> approvals(const Options& options) {
  TRY(client::Link link, client::Link::open(options.environment));
  if (options.follow) return watch(options, std::move(link));
  const bool standing = options.all;
  TRY(const Json result, link.request({{"op", "approvals"}, {"standing", standing}}));
  if (options.json) {
    print_json(result);
    return Exit::success;
  }
  if (result["approvals"].empty())
    print(standing ? "There are no lasting approvals." : "No requests are waiting.");
  for (const Json& entry : result["approvals"]) print(standing ? standing_text(entry) : request_text(entry));
  return Exit::success;
}

Result<Exit> approve(const Options& options) { return decide(options, true); }

Result<Exit> reject(const Options& options) { return decide(options, false); }

Result<Exit> picture(const Options& options) {
  return order(options,
               {{"op", "picture"}, {"approval", options.approval}, {"out", absolute(options, options.file)}});
}

Result<Exit> autopilot(const Options& options) {
  return order(options, {{"op", "autopilot"}, {"session", options.session}, {"on", options.value == "on"}});
}

}  // namespace offstage::cli
