#include "tests/unit/proposals.hpp"

namespace offstage::test {
namespace {

using enum Effect;
constexpr auto site = "https://shop.example/";

Element field(States states = {State::editable}) { return control(Role::textbox, "Name", states); }
Action press(const char* keys) { return {.verb = Verb::shortcut, .keys = must(parse_keys(keys))}; }

Effect clicking(Element element, const std::string& language = "en") {
  Proposal proposal = on_site(site, {Verb::click}, std::move(element));
  proposal.subject.language = language;
  return judge(proposal).effect;
}

Element link(const std::string& name, const std::string& url) {
  return {.role = Role::link, .name = name, .url = url};
}

bool always_asks(const Proposal& proposal, const std::vector<std::string>& paths = {}) {
  const Decision decision = must(decide(under(Preset::autonomous), {}, proposal, {}, paths));
  return decision.ask && !decision.grant;
}

}  // namespace

TEST_CASE("structure counts before words") {
  CHECK(clicking(control(Role::button, "Next")) == navigation);
  for (const State state : {State::submits, State::default_, State::destructive})
    CHECK(clicking(control(Role::button, "Next", {state})) == consequential);
  CHECK(clicking(control(Role::tab, "Sharing")) == navigation);
  CHECK(clicking(control(Role::checkbox, "Subscribe")) == edit);
  CHECK(clicking(control(Role::switch_, "Make public")) == consequential);
}

TEST_CASE("what is not known to be harmless is not navigation") {
  CHECK(clicking(control(Role::button, "")) == consequential);
  CHECK(clicking(control(Role::button, "Frobnicate")) == consequential);
  CHECK(clicking(control(Role::button, "Show"), "fi") == consequential);
  CHECK(clicking(control(Role::button, "Open and nuke")) == consequential);
  CHECK(clicking(control(Role::button, "Cancel subscription")) == consequential);
  CHECK(clicking(control(Role::canvas, "Map")) == consequential);
  CHECK(clicking(control(Role::text, "Some words")) == edit);
  CHECK(judge(on_site(site, {Verb::click})).effect == consequential);
  CHECK(judge(on_site(site, {Verb::upload}, field())).effect == consequential);
}

TEST_CASE("a link is navigation unless its words or its address say that it acts") {
  CHECK(clicking(link("Why we never delete our old posts", site)) == navigation);
  CHECK(clicking(link("Delete my account", site)) == consequential);
  CHECK(clicking(link("Ｄｅ\u200Bｌｅｔｅ", site)) == consequential);
  CHECK(clicking(link("Konto löschen", site), "de-AT") == consequential);
  CHECK(clicking(link("アカウントを削除", site), "ja") == consequential);
  CHECK(clicking(link("×", "https://shop.example/item/7/delete")) == consequential);
  CHECK(clicking(link("Do it", "javascript:go()")) == consequential);
}

TEST_CASE("keys are judged by what they would activate") {
  const auto effect_of = [](Action action, Element focus, std::optional<Element> activates = {}) {
    Proposal proposal = in_editor(std::move(action), std::move(focus));
    proposal.subject.activates = std::move(activates);
    return judge(proposal).effect;
  };
  const Element send = control(Role::button, "Send");
  const Element editor = field({State::editable, State::multiline});
  CHECK(effect_of({Verb::type, "Ada"}, field()) == edit);
  CHECK(effect_of({Verb::type, "Ada\n"}, field(), send) == consequential);
  CHECK(effect_of({Verb::type, "Ada\r"}, field()) == consequential);
  CHECK(effect_of({Verb::type, "a\tb c\n"}, editor) == edit);
  CHECK(effect_of({Verb::type, " "}, send) == consequential);
  CHECK(effect_of({Verb::type, "#"}, control(Role::listitem, "Mail")) == consequential);
  CHECK(effect_of({Verb::fill, "true"}, send) == consequential);
  CHECK(effect_of(press("Enter"), field()) == consequential);
  CHECK(effect_of(press("ctrl+Enter"), editor) == consequential);
  CHECK(effect_of(press("Space"), send) == consequential);
  CHECK(effect_of(press("Space"), control(Role::checkbox, "Wrap")) == edit);
  CHECK(effect_of(press("Delete"), control(Role::listitem, "Mail")) == consequential);
  CHECK(effect_of(press("Tab"), field()) == navigation);
  CHECK(effect_of(press("ctrl+f"), editor, control(Role::menuitem, "Find")) == navigation);
  CHECK(effect_of(press("ctrl+z"), editor, control(Role::menuitem, "Delete all")) == consequential);
  CHECK(effect_of(press("ctrl+k"), editor) == consequential);
  CHECK(judge(on_site(site, {Verb::type, "hello\n"}, editor)).effect == consequential);
}

TEST_CASE("even autonomous asks about terminals, settings, packages, payments, scripts and hidden paths") {
  for (const char* category : {"TerminalEmulator", "Settings", "PackageManager"}) {
    Proposal proposal = in_editor({Verb::open_app});
    CHECK(!always_asks(proposal));
    proposal.subject.window.app.categories = {category};
    CHECK(always_asks(proposal));
  }
  CHECK(always_asks(in_editor({Verb::type, "ls"}, control(Role::terminal, ""))));
  CHECK(always_asks(on_site(site, {Verb::run_script, "1"})));
  CHECK(always_asks(on_site(site, {Verb::upload}, field()), {"/home/ada/.ssh/id_rsa"}));
  CHECK(!always_asks(on_site(site, {Verb::upload}, field()), {"/home/ada/a.b/notes.txt"}));
  CHECK(always_asks(on_site(site, {Verb::click}, control(Role::button, "Place order"))));
  for (const char* price : {"Get it for $5", "12,50\u00A0€", "CA$ .99"})
    CHECK(always_asks(on_site(site, {Verb::click}, control(Role::button, price))));
  CHECK(!always_asks(on_site(site, {Verb::click}, control(Role::button, "Last login 9:30 user$ ls"))));
  CHECK(always_asks(on_site(site, {Verb::type, "Ada\t\n"}, field())));

  Proposal form = on_site(site, {Verb::click}, control(Role::button, "Continue", {State::submits}));
  CHECK(!always_asks(form));
  form.subject.form = {{"Number", "4111 1111 1111 1111"}};
  CHECK(always_asks(form));
}

}  // namespace offstage::test
