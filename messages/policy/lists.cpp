#include "messages/policy/lists.hpp"

#include <algorithm>
#include <filesystem>

#include <fnmatch.h>

#include "messages/policy/address.hpp"
#include "messages/text/text.hpp"

namespace offstage {
namespace {

/// The console's page carries it in its title, which is all that a listing shows of the person's browser.
constexpr std::string_view console_title = "Offstage console";

tl::unexpected<Error> own_part() {
  return fail(ErrorCode::blocked, "that belongs to Offstage itself, and no tool may see or operate it");
}

bool inside(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/');
}

/// Editors and file managers put the path in the title, some with `~` for the home folder.
bool names_own_path(const OwnParts& own, std::string_view title) {
  const auto named = [title](std::string_view path) {
    return title.find(path.substr(path.find("/.") == std::string_view::npos ? 0 : path.find("/."))) !=
           std::string_view::npos;
  };
  return std::ranges::any_of(own.paths, named) && std::ranges::none_of(own.open_paths, named);
}

template <class Matches>
Result<> check_lists(std::string_view kind, std::string_view name, const std::vector<std::string>& blocked,
                     const std::vector<std::string>& allowed, const Matches& matches) {
  if (std::ranges::any_of(blocked, matches))
    return fail(ErrorCode::blocked, "the {} {} is on the block list. Ask the person.", kind, quote(name));
  if (allowed.empty() || std::ranges::any_of(allowed, matches)) return {};
  return fail(ErrorCode::blocked, "the {} {} is not on the allow list. Ask the person.", kind, quote(name));
}

}  // namespace

std::vector<const Settings::Policy*> policies_of(const Settings& settings) {
  if (settings.remote) return {&settings.policy, &settings.remote->policy};
  return {&settings.policy};
}

bool app_matches(std::string_view pattern, const App& app) {
  const std::string glob{pattern};
  const auto matches = [&glob](const char* name) {
    return *name != '\0' && ::fnmatch(glob.c_str(), name, FNM_CASEFOLD) == 0;
  };
  // The last part of `org.keepassxc.KeePassXC` is all that names a program which Flatpak starts.
  const char* last_part = app.entry.c_str() + (app.entry.rfind('.') + 1);
  return matches(app.program.c_str()) || matches(app.entry.c_str()) || matches(last_part) ||
         matches(app.name.c_str());
}

bool is_own(const App& app) {
  return app.program == "offstage" || app.program == "offstage-bar" || app.program == "offstage-daemon";
}

Result<> check_app(const Settings& settings, const App& app) {
  if (is_own(app)) return own_part();
  const auto matches = [&app](const std::string& pattern) { return app_matches(pattern, app); };
  if (settings.remote && std::ranges::none_of(settings.cluster.apps, matches)) {
    return fail(ErrorCode::blocked, "the application {} is not in this node's cluster.apps. Ask the person.",
                quote(app.name));
  }
  for (const Settings::Policy* policy : policies_of(settings))
    ENSURE(check_lists("application", app.name, policy->blocked_apps, policy->allowed_apps, matches));
  return {};
}

Result<> check_address(const Settings& settings, std::string_view url) {
  if (constexpr std::string_view file = "file://"; url.starts_with(file))
    return check_path(
        settings,
        std::filesystem::path{percent_decoded(url.substr(file.size()))}.lexically_normal().string());
  if (!is_web_address(url)) return {};
  const auto origin = origin_of(url);
  if (!origin) return fail(ErrorCode::blocked, "the address has no valid host");
  if (is_loopback(*origin) && std::ranges::count(settings.own.ports, origin->port) > 0) return own_part();
  const auto matches = [&origin](const std::string& pattern) { return host_matches(pattern, *origin); };
  for (const Settings::Policy* policy : policies_of(settings))
    ENSURE(check_lists("site", origin->host, policy->blocked_sites, policy->allowed_sites, matches));
  return {};
}

Result<> check_path(const Settings& settings, std::string_view path) {
  if (settings.remote && !inside(path, settings.remote->folder))
    return fail(ErrorCode::blocked, "on another node, a session may use only the files in its own folder");
  const auto holds = [path](const std::string& folder) { return inside(path, folder); };
  if (std::ranges::any_of(settings.own.paths, holds) && std::ranges::none_of(settings.own.open_paths, holds))
    return own_part();
  return {};
}

Result<> check_window(const Settings& settings, const Window& window) {
  if (!window.withheld.empty()) return fail(ErrorCode::blocked, "{}", window.withheld);
  ENSURE(check_address(settings, window.url));
  // The site lists rule the agent's own browser, and a whole desktop is no application.
  if (window.surface == SurfaceKind::browser || (window.id == WindowId{} && window.app == App{})) return {};
  if (std::ranges::count(settings.own.pids, window.id.pid) > 0 ||
      window.title.find(console_title) != std::string::npos || names_own_path(settings.own, window.title)) {
    return own_part();
  }
  return check_app(settings, window.app);
}

}  // namespace offstage
