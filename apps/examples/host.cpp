// A CAF program that signs a guest book in a browser, with Offstage's actors in its own actor system.
// Usage: host FOLDER URL NAME

#include <iostream>

#include <caf/actor_system_config.hpp>
#include <caf/function_view.hpp>

#include "actors/supervisor.hpp"
#include "actors/support/actor.hpp"
#include "apps/wiring/wiring.hpp"
#include "platform/posix/environment.hpp"

using namespace offstage;

namespace {

/// Prints the feed, and approves what happens on one site.
SubscriberActor::behavior_type approver(const SupervisorActor& supervisor, const std::string& site) {
  return {[=](const msg::Publish& publish) {
    if (const auto* entry = std::get_if<FeedEntry>(&publish.event.what)) std::cerr << entry->text << '\n';
    if (const auto* request = std::get_if<ApprovalRequest>(&publish.event.what))
      caf::anon_send(supervisor, msg::Decide{request->id.text, {.approved = request->url == site}});
  }};
}

/// Waits for the reply to one request.
template <class Handle, Request M>
ReplyTo<M> request(const Handle& actor, M message) {
  auto reply = caf::make_function_view(actor)(std::move(message));
  return reply ? std::move(*reply) : actor_gone();
}

Result<std::string> sign(const SupervisorActor& supervisor, const std::string& url, const std::string& name) {
  const Caller caller{.local = true, .environment = posix::current_environment()};
  TRY(const OpenedSession session, request(supervisor, msg::Open{{.name = "guest book", .caller = caller}}));
  const std::vector<tool::Call> calls{
      tool::OpenUrls{{url}},
      tool::Perform{.action = {.verb = Verb::fill, .text = name}, .at = {.name = "Name"}},
      tool::Perform{.action = {.verb = Verb::click}, .at = {.name = "Save"}}};
  ToolResult result;
  for (const tool::Call& call : calls) {
    TRY(result, request(session.actor, msg::CallTool{call, caller}));
    if (result.code) return fail(*result.code, "{}", result.text);
  }
  return result.text;
}

Result<std::string> run(const std::string& folder, const std::string& url, const std::string& name) {
  caf::actor_system_config config;
  config.set("scheduler.policy", caf::atom("sharing"));
  caf::actor_system system{config};

  TRY(Ports ports, make_ports(folder));
  const SupervisorActor supervisor = spawn_supervisor(system, std::move(ports));
  const SubscriberActor subscriber = system.spawn(approver, supervisor, url);
  const auto result =
      request(supervisor, msg::Subscribe{subscriber, {}, Scope::all, Scope::all}).and_then([&] {
        return sign(supervisor, url, name);
      });
  ENSURE(request(supervisor, msg::Shutdown{.force = true}));
  return result;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  const auto result = run(argv[1], argv[2], argv[3]);
  std::cout << (result ? *result : result.error().message) << '\n';
  return result ? 0 : 1;
}
