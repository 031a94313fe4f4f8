#pragma once

#include "messages/model/session.hpp"
#include "messages/tools/calls.hpp"

// The rules for a session that one node drives and another, its host, runs.

namespace offstage {

/// What the driving node's settings demand of the session.
struct Terms {
  Settings::Policy policy;
  Preset ceiling = Preset::autonomous;
  Settings::Privacy privacy;
  /// Whether what the caller reads stays out of a cloud model.
  bool local = false;
};

/// The caller's agent must exist.
Terms terms_for(const Settings& settings, const Caller& caller);

/// The settings that the session runs under: the stricter of both nodes', without what is the host's alone.
Settings confined(Settings host, const Terms& terms, std::string folder);

/// Fails with `blocked` for a call that only the host may make, or that no tool's arguments could have given.
Result<> check_remote_call(const tool::Call& call);

/// The environment for the session: the host's, without its displays, buses and keys.
Environment confined(const Environment& host, const std::string& folder);

/// The variable that tells what starts a program to keep it inside one folder.
inline constexpr const char* confinement_variable = "OFFSTAGE_CONFINED_TO";

}  // namespace offstage
