#pragma once

#include <optional>
#include <span>
#include <string>

#include "messages/policy/effect.hpp"

namespace offstage {

/// Why even `autonomous` asks about a proposal, if it does. Completes "because". `paths` are the resolved
/// paths that it names.
std::optional<std::string_view> guard_against(const Proposal& proposal, Effect effect,
                                              std::span<const std::string> paths);

/// The paths that a proposal names, as it names them: its files, or a path that is typed into a one-line
/// field, as of a file chooser. A relative one is taken to start at `home`.
std::vector<std::string> paths_in(const Proposal& proposal, const std::string& home);

}  // namespace offstage
