#pragma once

#include "messages/policy/rules.hpp"
#include "tests/support/catch.hpp"

namespace offstage::test {

/// An action on an element of an editor on a private desktop.
inline Proposal in_editor(Action action, std::optional<Element> element = {}) {
  const Window window{{7, 1}, SurfaceKind::private_, {"Editor", "org.example.Editor", "editor"}, "Notes"};
  return {{std::move(action), window.surface, window.id},
          {.window = window, .element = std::move(element), .language = "en"}};
}

inline Proposal on_site(const std::string& url, Action action, std::optional<Element> element = {}) {
  Proposal proposal = in_editor(std::move(action), std::move(element));
  proposal.subject.window = {.id = {8, 1}, .surface = SurfaceKind::browser, .url = url, .throwaway = true};
  proposal.intent.surface = SurfaceKind::browser;
  proposal.subject.url = url;
  return proposal;
}

inline Element control(Role role, std::string name, States states = {}) {
  return {.key = {name}, .role = role, .name = name, .states = states};
}

inline Settings under(Preset preset) {
  Settings settings;
  settings.policy.preset = preset;
  return settings;
}

inline Verdict verdict_in(const Result<Decision>& decision) {
  if (!decision) return Verdict::blocked;
  return decision->ask ? Verdict::ask : Verdict::automatic;
}

}  // namespace offstage::test
