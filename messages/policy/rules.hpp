#pragma once

#include <set>
#include <span>

#include "messages/model/session.hpp"
#include "messages/policy/consent.hpp"
#include "messages/policy/effect.hpp"
#include "messages/settings/settings.hpp"

namespace offstage {

/// From the loosest to the strictest.
enum class Verdict : std::uint8_t { automatic, ask, blocked };

Verdict verdict_of(Preset preset, Effect effect);

enum class Capability : std::uint8_t { any, computer_use, screen_context };

/// Whether the caller's agent exists and has the capability.
Result<> check_agent(const Settings& settings, const Caller& caller, Capability needed = Capability::any);

/// Whether what the caller reads leaves this machine.
bool is_cloud(const Settings& settings, const Caller& caller);

enum class Sight : std::uint8_t {
  /// That the window exists.
  listing,
  /// Its tree. Acting in a window needs this too.
  tree,
  pixels,
};

/// Whether the permissions and the lists let an agent see this much of a window.
Result<> check_sight(const Settings& settings, const Window& window, Sight sight);

/// Whether a cloud model gets the window's pixels only as `cloud_vision` allows.
bool has_private_pixels(const Window& window);

/// Where a session has been.
struct Past {
  bool read_private = false;
  std::set<std::string> hosts;
  std::set<std::string> files;

  void saw(const Window& window);
  void did(const Proposal& proposal);
};

struct Decision {
  /// Where a rule other than the effect's makes it ask, `why` gives that rule.
  Judgement judgement;
  /// It needs the person's approval.
  bool ask = true;
  /// The lasting approval that would do. Unset: they must be asked each time.
  std::optional<Grant> grant;
  Consent consent = Consent::missing;
  /// It asks for no other reason than its effect.
  bool by_effect = false;
};

/// Fails with `permission` or `blocked` for what may not be done even if approved. `paths` are the resolved
/// paths that the proposal names.
Result<Decision> decide(const Settings& settings, const Caller& caller, const Proposal& proposal,
                        const Past& past = {}, std::span<const std::string> paths = {});

/// The origin or application that a proposal acts in, or goes to.
std::string place_of(const Proposal& proposal);

/// `approved by the person: edit, because it changes a field`
std::string describe(const Decision& decision);

}  // namespace offstage
