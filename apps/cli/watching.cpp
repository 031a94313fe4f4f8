#include "apps/cli/commands.hpp"
#include "apps/cli/output.hpp"
#include "apps/client/link.hpp"
#include "messages/text/text.hpp"
#include "platform/posix/places.hpp"
#include "platform/posix/spawner.hpp"

namespace offstage::cli {
namespace {

Result<Exit> change_hands(const Options& options, bool taken, std::string_view news) {
  TRY(client::Link link, client::Link::open(options.environment));
  TRY(const Json result, link.request({{"op", "takeover"}, {"session", options.session}, {"taken", taken}}));
  options.json ? print_json(result) : print(news);
  return Exit::success;
}

/// Every user can read a program's arguments, so the browser is given a private file that leads to the
/// address, and not the token itself.
Result<> open_in_browser(const Environment& environment, const std::string& url) {
  if (environment.get("DISPLAY").empty() && environment.get("WAYLAND_DISPLAY").empty())
    return fail(ErrorCode::unavailable, "there is no display");
  const posix::Path file = posix::Places::of(environment).state / "console.html";
  ENSURE(posix::replace_file(
      file, fmt::format("<!doctype html><meta http-equiv=refresh content=\"0;url={}\">\n", url)));
  ENSURE(posix::Spawner::spawn_detached({{"xdg-open", file}, environment.variables}));
  return {};
}

}  // namespace

Result<Exit> takeover(const Options& options) {
  return change_hands(options, true,
                      "The agent is paused. Work in its window, or in `offstage console`, and then run "
                      "`offstage release`.");
}

Result<Exit> release(const Options& options) {
  return change_hands(options, false, "The agent has control again, and must look before it acts.");
}

Result<Exit> console(const Options& options) {
  TRY(client::Link link, client::Link::open(options.environment));
  TRY(const Json result, link.request({{"op", "console"}}));
  const std::string url = result["url"];
  if (!options.print_only && !options.json) {
    const auto opened = open_in_browser(options.environment, url);
    tell(opened
             ? "Opening the console in your browser. Its address is:"
             : fmt::format("No browser was opened: {}. The console's address is:", opened.error().message));
  }
  options.json ? print_json(result) : print(url);
  return Exit::success;
}

}  // namespace offstage::cli
