#include "messages/policy/guards.hpp"

#include <algorithm>

#include <re2/re2.h>

#include "messages/policy/address.hpp"
#include "messages/policy/control.hpp"
#include "messages/policy/detect.hpp"
#include "messages/policy/lists.hpp"
#include "messages/policy/words.hpp"
#include "messages/text/text.hpp"

namespace offstage {
namespace {

constexpr std::size_t longest_path = 4096;

/// Programs are named too, because not every window can be traced to a desktop entry.
bool is_among(const App& app, std::string_view category, std::initializer_list<std::string_view> programs) {
  const App program{.program = app.program};
  return has_category(app, category) || std::ranges::any_of(programs, [&](std::string_view pattern) {
           return app_matches(pattern, program);
         });
}

bool is_terminal(const Subject& subject) {
  return (subject.element && subject.element->role == Role::terminal) ||
         is_among(subject.window.app, "TerminalEmulator",
                  {"*term", "*terminal*", "*rxvt*", "konsole", "kgx", "ptyxis*", "alacritty", "kitty",
                   "ghostty", "wezterm*", "tilix", "terminator", "st", "guake", "yakuake", "tilda", "krunner",
                   "xfce4-appfinder"});
}

bool names_price(std::string_view label) {
  static const RE2 price{R"(\p{Sc}\pZ*[.,]?\pN|\pN[.,\-–]*\pZ*[A-Z]{0,2}\p{Sc})"};
  return RE2::PartialMatch(re2::StringPiece{label.data(), label.size()}, price);
}

bool is_payment(const Proposal& proposal) {
  const Subject& subject = proposal.subject;
  const auto says_pay = [&subject](std::string_view label) {
    const Wording words{label, subject.language};
    return subject.language.empty() || !words.covered() ? has_in_any_language(label, Sense::pay)
                                                        : words.has(Sense::pay);
  };
  const auto pays = [&](const std::optional<Element>& control) {
    return control && !control->is(State::editable) &&
           (says_pay(control->name) || names_price(control->name));
  };
  const auto asks_to_pay = [&](const Element& around) {
    return (around.role == Role::dialog || around.role == Role::alertdialog) && says_pay(around.name);
  };
  const Action& action = proposal.intent.action;
  return pays(subject.element) || pays(subject.activates) ||
         std::ranges::any_of(subject.surroundings, asks_to_pay) ||
         std::ranges::any_of(subject.form,
                             [](const Field& field) { return holds_account_number(field.value); }) ||
         (action.verb == Verb::select && says_pay(action.text)) ||
         (action.verb == Verb::type && holds_account_number(action.text));
}

}  // namespace

std::optional<std::string_view> guard_against(const Proposal& proposal, Effect effect,
                                              std::span<const std::string> paths) {
  const Subject& subject = proposal.subject;
  const App& app = subject.window.app;
  if (proposal.intent.action.verb == Verb::run_script) return "it runs a script";
  if (is_terminal(subject)) return "it uses a terminal";
  if (is_among(app, "PackageManager",
               {"synaptic", "gnome-software", "plasma-discover", "gdebi*", "pamac*", "mintinstall"}))
    return "it uses a package manager";
  if (is_among(app, "Settings",
               {"*control-center", "systemsettings*", "kcmshell*", "*-settings", "*-settings-manager",
                "dconf-editor"}))
    return "it uses the system's settings";
  if (std::ranges::any_of(paths,
                          [](const std::string& path) { return path.find("/.") != std::string::npos; }))
    return "the file's path has a hidden part";
  if (effect != Effect::consequential) return std::nullopt;
  if (is_payment(proposal)) return "it may make a payment";
  if (presses_blindly(proposal.intent.action, subject))
    return "it moves the focus and then types Space or Enter, which may press any button";
  return std::nullopt;
}

std::vector<std::string> paths_in(const Proposal& proposal, const std::string& home) {
  const Action& action = proposal.intent.action;
  const Subject& subject = proposal.subject;
  const bool one_line =
      !subject.element || (subject.element->role != Role::cell && !subject.element->is(State::multiline));
  if ((action.verb != Verb::fill && action.verb != Verb::type) || on_page(subject) || !one_line ||
      action.text.size() > longest_path) {
    return action.files;
  }
  // Keys add to what the field holds, so a path cannot be slipped in a piece at a time.
  std::vector<std::string> texts{std::string{trim(action.text)}};
  if (action.verb == Verb::type && subject.element) texts.push_back(subject.element->value + texts.front());
  std::vector<std::string> paths;
  for (const std::string& text : texts) {
    if (constexpr std::string_view file = "file://"; text.starts_with(file)) {
      paths.push_back(percent_decoded(text.substr(file.size())));
    } else if (text.starts_with('/')) {
      paths.push_back(text);
    } else if (text.starts_with("~/")) {
      paths.push_back(home + text.substr(1));
    } else if ((text.starts_with('.') || text.find("/.") != std::string::npos) &&
               is_within(subject, {Role::dialog})) {
      paths.push_back(fmt::format("{}/{}", home, text));
    }
  }
  return paths;
}

}  // namespace offstage
