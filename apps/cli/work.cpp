#include <iostream>
#include <iterator>

#include "apps/cli/commands.hpp"
#include "apps/cli/conversation.hpp"
#include "apps/cli/output.hpp"
#include "apps/mcp/stdio.hpp"
#include "messages/text/text.hpp"
#include "messages/wire/encode.hpp"
#include "platform/posix/files.hpp"

namespace offstage::cli {
namespace {

Result<Json> call_tool(const Options& options) {
  const std::string text =
      options.arguments == "-" ? std::string{std::istreambuf_iterator{std::cin}, {}} : options.arguments;
  TRY(Json arguments, parse_json(text));
  Json request{{"op", "call"},
               {"tool", options.tool},
               {"arguments", std::move(arguments)},
               {"session", options.session},
               {"nodes", options.json}};
  if (!options.file.empty()) request["out"] = absolute(options, options.file);
  return work(options, std::move(request));
}

}  // namespace

Result<Json> work(const Options& options, Json request, const Conversation::OnEvent& on_event) {
  TRY(client::Link link, client::Link::open(options.environment));
  Conversation conversation{std::move(link)};
  const bool prompt = Conversation::at_terminal();
  if (prompt || on_event)
    ENSURE(conversation.subscribe(on_event ? "own" : "none", prompt ? "own" : "none", prompt));
  if (options.agent) request["agent"] = *options.agent;
  if (options.preset) request["preset"] = *options.preset;
  if (!options.node.empty()) request["node"] = options.node;
  request["local"] = !options.agent;
  return conversation.request(std::move(request), on_event);
}

bool show_feed(const std::string& event, const Json& data) {
  if (event == "feed") tell(feed_line(data));
  return true;
}

Result<Exit> call(const Options& options) {
  const Result<Json> called = call_tool(options);
  const Json result = called ? *called : encode(ToolResult::of(called.error()));
  if (options.json) {
    print_json(result);
  } else {
    result.contains("answer") ? print_answer(result.value("text", "")) : print(result.value("text", ""));
    if (result.contains("image") && options.file.empty()) tell("Add --out FILE to save the image.");
  }
  return result["outcome"] == "error" ? Exit::failure : Exit::success;
}

Result<Exit> mcp(const Options& options) {
  const std::string agent = options.agent.value_or("default");
  if (!options.print_http)
    return mcp::serve_stdio(options.environment, agent).map([] { return Exit::success; });
  TRY(client::Link link, client::Link::open(options.environment));
  TRY(const Json address, link.request({{"op", "mcp_address"}, {"agent", agent}}));
  options.json ? print_json(address)
               : print(fmt::format("{}\nAuthorization: Bearer {}", address.value("url", ""),
                                   address.value("token", "")));
  return Exit::success;
}

}  // namespace offstage::cli
