#include "messages/policy/rules.hpp"

#include <algorithm>

#include "messages/text/text.hpp"

namespace offstage {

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

Result<> check_agent(const Settings& settings, const Caller& caller) {
  const auto agent = settings.agents.find(caller.agent);
  if (agent == settings.agents.end()) {
    return fail(ErrorCode::bad_request, "the settings have no agent named {}", quote(caller.agent));
  }
  if (!agent->second.computer_use) {
    return fail(ErrorCode::permission, "computer use is off for the agent {}. Ask the person.",
                quote(caller.agent));
  }
  return {};
}

Result<> check_sight(const Settings& settings, const Window& window, Sight sight) {
  const auto [accessibility, screen_recording] = settings.permissions;
  const bool granted = sight == Sight::pixels
                           ? screen_recording
                           : accessibility || (sight == Sight::listing && screen_recording);
  if (granted || window.surface != SurfaceKind::desktop) return {};
  return fail(
      ErrorCode::permission,
      "the {} permission for the person's desktop is off. Ask the person, or work on the private desktop "
      "or in the browser.",
      sight == Sight::pixels ? "screen recording" : "accessibility");
}

Result<Decision> decide(const Settings& settings, const Caller& caller, const Proposal& proposal) {
  ENSURE(check_agent(settings, caller));
  ENSURE(check_sight(settings, proposal.subject.window, Sight::tree));
  Judgement judgement = judge(proposal);
  const Verdict verdict =
      std::max(verdict_of(caller.preset.value_or(settings.policy.preset), judgement.effect),
               verdict_of(settings.agents.at(caller.agent).ceiling, judgement.effect));
  if (verdict == Verdict::blocked) {
    return fail(ErrorCode::blocked,
                "the policy is read-only, and this is more than navigation: {}. Ask the person.",
                judgement.why);
  }
  return Decision{std::move(judgement), verdict == Verdict::ask};
}

}  // namespace offstage
