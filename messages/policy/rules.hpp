#pragma once

#include "messages/model/session.hpp"
#include "messages/policy/effect.hpp"
#include "messages/settings/settings.hpp"

namespace offstage {

/// From the loosest to the strictest.
enum class Verdict : std::uint8_t { automatic, ask, blocked };

Verdict verdict_of(Preset preset, Effect effect);

/// Whether the caller's agent exists and may use the tools at all.
Result<> check_agent(const Settings& settings, const Caller& caller);

enum class Sight : std::uint8_t {
  /// That the window exists, and its title.
  listing,
  /// Its tree. Acting in a window needs this too.
  tree,
  pixels,
};

/// Whether the permissions let an agent see this much of a window.
Result<> check_sight(const Settings& settings, const Window& window, Sight sight);

struct Decision {
  Judgement judgement;
  /// The person must approve it first.
  bool ask = true;
};

/// Fails with `permission` or `blocked` for what may not be done even if approved.
Result<Decision> decide(const Settings& settings, const Caller& caller, const Proposal& proposal);

}  // namespace offstage
