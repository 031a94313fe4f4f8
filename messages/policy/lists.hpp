#pragma once

#include <string_view>

#include "messages/model/error.hpp"
#include "messages/model/window.hpp"
#include "messages/settings/settings.hpp"

// What no agent may reach, approved or not. Each check fails with `blocked`.

namespace offstage {

/// This node's, and that of the node which drives the session, if another does.
std::vector<const Settings::Policy*> policies_of(const Settings& settings);

/// Whether a name from the settings, in which `*` stands for anything, is the application's program, desktop
/// entry or name, in any case.
bool app_matches(std::string_view pattern, const App& app);

/// Whether it is Offstage's own bar or another of its programs.
bool is_own(const App& app);

Result<> check_app(const Settings& settings, const App& app);

/// Whether a tab or frame may be at this address: the site lists, and Offstage's own ports and files.
Result<> check_address(const Settings& settings, std::string_view url);

/// Whether a resolved path is outside Offstage's own folders.
Result<> check_path(const Settings& settings, std::string_view path);

/// All of these for a window, as far as its listing tells.
Result<> check_window(const Settings& settings, const Window& window);

}  // namespace offstage
