#include "messages/policy/rules.hpp"

#include <algorithm>

#include "messages/policy/address.hpp"
#include "messages/policy/control.hpp"
#include "messages/policy/guards.hpp"
#include "messages/policy/lists.hpp"
#include "messages/policy/veil.hpp"
#include "messages/text/text.hpp"

namespace offstage {
namespace {

/// The address that the agent wrote and that the action goes to; empty if there is none.
std::string_view destination_of(const Proposal& proposal) {
  const Action& action = proposal.intent.action;
  const bool in_address_bar = (action.verb == Verb::fill || action.verb == Verb::type) &&
                              !on_page(proposal.subject) &&
                              has_category(proposal.subject.window.app, "WebBrowser");
  const bool goes = action.verb == Verb::open_url || action.verb == Verb::navigate || in_address_bar;
  return goes && is_web_address(action.text) ? trim(action.text) : "";
}

/// Every address that the action touches.
std::vector<std::string_view> addresses_of(const Proposal& proposal) {
  const Subject& subject = proposal.subject;
  std::vector<std::string_view> addresses{destination_of(proposal), subject.url, subject.window.url};
  std::erase(addresses, "");
  return addresses;
}

Result<> check_reach(const Settings& settings, const Proposal& proposal, std::span<const std::string> paths) {
  const Subject& subject = proposal.subject;
  ENSURE(check_sight(settings, subject.window, Sight::tree));
  for (const std::string_view address : addresses_of(proposal)) ENSURE(check_address(settings, address));
  for (const std::string& path : paths) ENSURE(check_path(settings, path));
  return check_secrets(settings, proposal);
}

/// The run's preset, and those of the rules for the application and the sites.
std::vector<Preset> presets_for(const Settings& settings, const Caller& caller, const Proposal& proposal) {
  std::vector<Preset> presets{caller.preset.value_or(settings.policy.preset)};
  if (settings.remote) presets.push_back(settings.remote->policy.preset);
  for (const Settings::Policy* policy : policies_of(settings)) {
    for (const auto& [name, rule] : policy->apps) {
      const auto at_host = [&name](std::string_view address) {
        const auto origin = origin_of(address);
        return origin && host_matches(name, *origin);
      };
      if (app_matches(name, proposal.subject.window.app) ||
          std::ranges::any_of(addresses_of(proposal), at_host))
        presets.push_back(rule);
    }
  }
  return presets;
}

/// A reason to ask that does not come from the effect.
struct Concern {
  Grant::Kind kind;
  std::string_view why;
  /// From this preset on, it is no reason.
  Preset until;
};

std::optional<Concern> concern_about(const Proposal& proposal, const Past& past) {
  const Action& action = proposal.intent.action;
  const auto is_new = [&past](const std::string& file) { return !past.files.contains(file); };
  if (action.verb == Verb::open_app && std::ranges::any_of(action.files, is_new))
    return Concern{Grant::Kind::files, "it opens a file", Preset::trusted};
  const auto origin = past.read_private ? origin_of(destination_of(proposal)) : std::nullopt;
  if (origin && !past.hosts.contains(origin->host)) {
    return Concern{Grant::Kind::visits,
                   "the session has read something private, and the agent wrote this address of a new host",
                   Preset::autonomous};
  }
  return std::nullopt;
}

}  // namespace

Verdict verdict_of(Preset preset, Effect effect) {
  using enum Verdict;
  // Navigation, edit, consequential.
  static constexpr std::array<std::array<Verdict, 3>, 5> verdicts{{
      {automatic, blocked, blocked},      // read-only
      {ask, ask, ask},                    // cautious
      {automatic, ask, ask},              // balanced
      {automatic, automatic, ask},        // trusted
      {automatic, automatic, automatic},  // autonomous
  }};
  return verdicts.at(static_cast<std::size_t>(preset)).at(static_cast<std::size_t>(effect));
}

Result<> check_agent(const Settings& settings, const Caller& caller, Capability needed) {
  const auto found = settings.agents.find(caller.agent);
  if (found == settings.agents.end()) {
    return fail(ErrorCode::bad_request, "the settings have no agent named {}", quote(caller.agent));
  }
  const AgentSettings& agent = found->second;
  if (agent.computer_use && needed != Capability::screen_context) return {};
  if (agent.screen_context && needed != Capability::computer_use) return {};
  return fail(ErrorCode::permission, "{} is off for the agent {}. Ask the person.",
              needed == Capability::screen_context ? "screen context" : "computer use", quote(caller.agent));
}

bool is_cloud(const Settings& settings, const Caller& caller) {
  const auto agent = settings.agents.find(caller.agent);
  return !caller.local.value_or(agent != settings.agents.end() && agent->second.local);
}

Result<> check_sight(const Settings& settings, const Window& window, Sight sight) {
  if (settings.remote && (window.surface == SurfaceKind::desktop || window.surface == SurfaceKind::exec))
    return fail(ErrorCode::blocked, "this session runs on another node, whose own windows it may not see");
  const auto [accessibility, screen_recording] = settings.permissions;
  const bool granted = sight == Sight::pixels
                           ? screen_recording
                           : accessibility || (sight == Sight::listing && screen_recording);
  if (!granted && window.surface == SurfaceKind::desktop) {
    return fail(
        ErrorCode::permission,
        "the {} permission for the person's desktop is off. Ask the person, or work on the private desktop "
        "or in the browser.",
        sight == Sight::pixels ? "screen recording" : "accessibility");
  }
  return sight == Sight::listing ? Result<>{} : check_window(settings, window);
}

bool has_private_pixels(const Window& window) {
  return !window.throwaway && window.surface != SurfaceKind::exec;
}

void Past::saw(const Window& window) {
  const auto origin = origin_of(window.url);
  if (origin) hosts.insert(origin->host);
  // Any application may show the person's files, mail or history, but for one that only calculates.
  const bool impersonal = window.surface == SurfaceKind::private_ && has_category(window.app, "Calculator");
  read_private |= (has_private_pixels(window) && !impersonal) || (origin && is_local(*origin));
}

void Past::did(const Proposal& proposal) {
  const Action& action = proposal.intent.action;
  if (const auto origin = origin_of(destination_of(proposal))) {
    hosts.insert(origin->host);
    read_private |= is_local(*origin);
  }
  if (action.verb == Verb::open_app) files.insert(action.files.begin(), action.files.end());
  read_private |= !action.files.empty();
}

std::string place_of(const Proposal& proposal) {
  for (const std::string_view address : addresses_of(proposal)) {
    if (const auto origin = origin_of(address)) return to_string(*origin);
  }
  const App& app = proposal.subject.window.app;
  return app.entry.empty() ? app.program : app.entry;
}

Result<Decision> decide(const Settings& settings, const Caller& caller, const Proposal& proposal,
                        const Past& past, std::span<const std::string> paths) {
  ENSURE(check_agent(settings, caller, Capability::computer_use));
  ENSURE(check_reach(settings, proposal, paths));
  Judgement judgement = judge(proposal);
  const auto concern = concern_about(proposal, past);
  const auto concerns = [&concern](Preset preset) { return concern && preset < concern->until; };
  const auto verdict_under = [&](Preset preset) {
    return std::max(verdict_of(preset, judgement.effect),
                    concerns(preset) ? Verdict::ask : Verdict::automatic);
  };
  // Read-only lets navigation pass where cautious asks, so each source's verdict counts, not the lowest
  // preset's.
  const Preset ceiling = settings.agents.at(caller.agent).ceiling;
  const Preset other_ceiling = settings.remote ? settings.remote->ceiling : ceiling;
  const Verdict under_ceilings = std::max(verdict_under(ceiling), verdict_under(other_ceiling));
  const std::vector<Preset> presets = presets_for(settings, caller, proposal);
  Verdict verdict = under_ceilings;
  for (const Preset preset : presets) verdict = std::max(verdict, verdict_under(preset));
  if (verdict == Verdict::blocked) {
    return fail(ErrorCode::blocked,
                "the policy is read-only, and this is more than navigation: {}. Ask the person.",
                judgement.why);
  }
  if (const auto guard = guard_against(proposal, judgement.effect, paths))
    return Decision{{judgement.effect, std::string{*guard}}};
  if (verdict == Verdict::automatic)
    return Decision{std::move(judgement), false, std::nullopt, Consent::policy};

  Grant grant{parse_enum<Grant::Kind>(name_of(judgement.effect)).value(), place_of(proposal)};
  const bool by_effect =
      !concerns(ceiling) && !concerns(other_ceiling) && std::ranges::none_of(presets, concerns);
  if (!by_effect) {
    grant.kind = concern->kind;
    judgement.why = concern->why;
  }
  // An application that cannot be identified is no place to trust.
  const bool may_last = under_ceilings == Verdict::automatic &&
                        (!grant.place.empty() || proposal.intent.surface == SurfaceKind::browser);
  return Decision{std::move(judgement), true, may_last ? std::optional{std::move(grant)} : std::nullopt,
                  Consent::missing, by_effect};
}

std::string describe(const Decision& decision) {
  constexpr std::array<std::string_view, enum_names<Consent>.size()> sources{
      "not approved", "allowed", "approved by the person", "allowed by a lasting approval",
      "approved by autopilot"};
  return fmt::format("{}: {}, because {}", sources.at(static_cast<std::size_t>(decision.consent)),
                     name_of(decision.judgement.effect), decision.judgement.why);
}

}  // namespace offstage
