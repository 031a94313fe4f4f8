#include <algorithm>

#include <sys/syscall.h>

#include "apps/cli/commands.hpp"
#include "apps/cli/conversation.hpp"
#include "apps/cli/output.hpp"
#include "messages/text/text.hpp"
#include "platform/posix/environment.hpp"
#include "platform/posix/wait.hpp"

namespace offstage::cli {
namespace {

constexpr std::size_t title_characters = 60;

std::string session_text(const Json& session) {
  std::string text =
      fmt::format("{}  {:<16} {:<16} {}", session.value("id", ""), escape(session.value("name", "")),
                  session.value("state", ""), session.value("status", ""));
  if (session["node"] != "local") text += "\n          node: " + session.value("node", "");
  if (!session.value("goal", "").empty()) text += "\n          goal: " + quote(session.value("goal", ""));
  if (!session.value("windowID", "").empty()) {
    text +=
        fmt::format("\n          in {} {} ({})", session.value("windowID", ""),
                    quote(session.value("title", ""), title_characters), escape(session.value("app", "")));
  }
  return text;
}

bool has_ended(const Json& session) {
  return session["state"] == "done" || session["state"] == "stopped" || session["state"] == "needs_attention";
}

}  // namespace

Result<Json> ask_daemon(const Options& options, Json request) {
  TRY(client::Link link, client::Link::open(options.environment));
  return link.request(std::move(request));
}

Result<Exit> status(const Options& options) {
  TRY(const Json result, ask_daemon(options, {{"op", "status"}}));
  if (options.json) {
    print_json(result);
    return Exit::success;
  }
  if (result.value("outdated", false))
    tell("The daemon is from before Offstage was upgraded. After offstage shutdown, the new one starts.");
  if (result["sessions"].empty()) print("No sessions.");
  for (const Json& session : result["sessions"]) print(session_text(session));
  return Exit::success;
}

Result<Exit> log(const Options& options) {
  TRY(client::Link link, client::Link::open(options.environment));
  Conversation conversation{std::move(link)};
  // Subscribing first leaves no gap between what the journal holds and what follows.
  if (options.follow) ENSURE(conversation.subscribe("all", "none", false));
  std::vector<Json> early;
  const auto keep = [&early](const std::string& event, const Json& data) {
    if (event == "feed") early.push_back(data);
    return true;
  };
  TRY(const Json status, conversation.request({{"op", "status"}}, keep));
  Json live;
  for (const Json& session : status["sessions"]) {
    if (session["id"] == options.session || session["name"] == options.session) live = session;
  }
  const Json id = live.is_null() ? Json(options.session) : live["id"];
  // A session that has only just started, or is queued, has no journal yet.
  auto journal = conversation.request({{"op", "log"}, {"session", id}}, keep);
  if (!journal && live.is_null()) return failure(journal);

  Json last{{"number", 0}};
  const auto show = [&](const Json& entry) {
    if (entry["number"] <= last["number"]) return;
    options.json ? print_json(entry) : print(feed_line(entry));
    last = entry;
  };
  const Json entries = journal ? (*journal)["entries"] : Json::array();
  std::ranges::for_each(entries, show);
  if (live.is_null() && last["kind"] == "input" && !options.json) {
    tell("The journal ends here. That last action may or may not have happened.");
  }
  if (!options.follow || live.is_null() || has_ended(live)) return Exit::success;

  const auto follow = [&](const std::string& event, const Json& data) {
    if (event == "feed" && data["session"] == id) show(data);
    const bool never_started =
        event == "session" && data["id"] == id && has_ended(data) && last["number"] == 0;
    return last["kind"] != "end" && !never_started;
  };
  for (const Json& entry : early) follow("feed", entry);
  if (last["kind"] != "end") ENSURE(conversation.listen(follow));
  return Exit::success;
}

Result<Exit> stop(const Options& options) {
  TRY(const Json result,
      ask_daemon(options, {{"op", "stop"}, {"all", options.all}, {"session", options.session}}));
  if (options.json) {
    print_json(result);
    return Exit::success;
  }
  if (result["sessions"].empty()) print("Nothing was running.");
  for (const Json& session : result["sessions"]) {
    print(fmt::format("Stopped {} ({}). {}", escape(session.value("name", "")), session.value("id", ""),
                      session.value("summary", "")));
  }
  return Exit::success;
}

Result<Exit> dismiss(const Options& options) {
  TRY(const Json result, ask_daemon(options, {{"op", "dismiss"}, {"session", options.session}}));
  if (options.json) print_json(result);
  return Exit::success;
}

Result<Exit> serve(const Options& /*options*/) {
  const std::string daemon = posix::sibling_program("offstage-daemon");
  ::execl(daemon.c_str(), daemon.c_str(), nullptr);
  return posix::fail_errno("start " + quote(daemon));
}

Result<Exit> shutdown(const Options& options) {
  Json result = Json::object();
  if (auto link = client::Link::connect(options.environment)) {
    TRY(result, link->request({{"op", "shutdown"}, {"force", options.force}}));
    const posix::Fd exited{static_cast<int>(::syscall(SYS_pidfd_open, result.value("pid", 0), 0))};
    if (exited &&
        !posix::wait_readable(exited.get(), Deadline::after(std::chrono::seconds{30})).value_or(false)) {
      return fail(ErrorCode::not_responding, "the daemon, process {}, has not exited",
                  result.value("pid", 0));
    }
  }
  if (options.json) print_json(result);
  return Exit::success;
}

}  // namespace offstage::cli
