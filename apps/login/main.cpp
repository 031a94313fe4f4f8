// `offstage login`. It is a program of its own because the client links no back end.

#include <cstdio>

#include "messages/text/text.hpp"
#include "platform/browser/browser.hpp"
#include "platform/posix/environment.hpp"
#include "platform/store/settings_file.hpp"

namespace offstage {
namespace {

Result<> log_in(const std::string& agent_name, const std::string& url) {
  const Environment environment = posix::current_environment();
  const posix::Backend backend{std::make_shared<posix::Spawner>(), nullptr, posix::Places::of(environment)};
  TRY(const SharedSettings settings, store::settings_from(backend.places.config_file)());
  const auto agent = settings->agents.find(agent_name);
  if (agent == settings->agents.end())
    return fail(ErrorCode::bad_request, "there is no agent {} in the settings", quote(agent_name));
  if (!url.starts_with("http://") && !url.starts_with("https://")) {
    return fail(ErrorCode::bad_request, "{} is not an http or https address", quote(url));
  }
  const std::string& profile = agent->second.profile;
  if (profile.empty()) {
    return fail(ErrorCode::bad_request,
                "the agent {} has no profile to keep a login in. Give it one: offstage config set "
                "agents.{}.profile work",
                quote(agent_name), escape(agent_name));
  }
  if (environment.get("DISPLAY").empty() && environment.get("WAYLAND_DISPLAY").empty()) {
    return fail(ErrorCode::unavailable,
                "there is no display to show a browser on. Run this on your desktop.");
  }
  fmt::print(stderr, "Sign in, then close the browser's window.\n");
  ENSURE(browser::log_in(backend, environment, *settings, profile, url));
  fmt::print("The profile {} keeps what you signed in to.\n", quote(profile));
  return {};
}

}  // namespace
}  // namespace offstage

int main(int count, char** arguments) {
  if (count != 3) {
    fmt::print(stderr, "usage: offstage login [--agent NAME] URL\n");
    return 2;
  }
  const auto done = offstage::log_in(arguments[1], arguments[2]);
  if (!done) fmt::print(stderr, "offstage: {}\n", done.error().message);
  return done ? 0 : 1;
}
