#include <random>

#include "messages/policy/lists.hpp"
#include "tests/unit/proposals.hpp"

namespace offstage::test {
namespace {

class Dice {
 public:
  explicit Dice(unsigned seed) : random_{seed} {}

  template <class T>
  T one_of(const std::vector<T>& choices) {
    return choices.at(random_() % choices.size());
  }
  template <class E>
  E any() {
    return static_cast<E>(random_() % enum_names<E>.size());
  }
  bool coin() { return random_() % 2 == 0; }

  std::string app() { return one_of<std::string>({"editor", "Editor", "org.example.*", "xterm", "other"}); }
  std::string site() { return one_of<std::string>({"a.example", "*.example", "b.example", "other.test"}); }
  std::string url() {
    return one_of<std::string>({"https://a.example/", "http://x.b.example/", "http://127.0.0.1/"});
  }

  Proposal proposal() {
    Action action{any<Verb>(), one_of<std::string>({"Ada", "a\n", " ", url()})};
    action.keys.key = one_of<std::string>({"Enter", "Space", "Tab", "a"});
    if (coin()) action.files = {"/home/ada/notes.txt"};
    std::optional<Element> element;
    if (coin() || coin())
      element = control(one_of<Role>({Role::button, Role::link, Role::textbox, any<Role>()}),
                        one_of<std::string>({"", "Help", "Bold", "Send", "Pay"}), {any<State>()});
    return coin() ? in_editor(action, element) : on_site(url(), action, element);
  }

  /// Adds one block, ceiling, list or rule.
  void tighten(Settings& settings) {
    Settings::Policy& policy = settings.policy;
    switch (random_() % 6) {
      case 0: return policy.blocked_apps.push_back(app());
      case 1: return policy.blocked_sites.push_back(site());
      case 2: policy.apps.emplace(coin() ? app() : site(), any<Preset>()); return;
      case 3:
        if (policy.allowed_apps.empty()) policy.allowed_apps = {app(), app()};
        return;
      case 4:
        if (policy.allowed_sites.empty()) policy.allowed_sites = {site(), site()};
        return;
      default:
        if (Preset& ceiling = settings.agents["default"].ceiling; ceiling == Preset::autonomous)
          ceiling = any<Preset>();
    }
  }

 private:
  std::mt19937 random_;
};

/// From 0 for what goes ahead, through what a lasting approval can lift and what none can, to 3 for a
/// refusal.
int strictness(const Result<Decision>& decision) {
  if (!decision) return 3;
  if (!decision->ask) return 0;
  return decision->grant ? 1 : 2;
}

Proposal going_to(const std::string& url) { return on_site(url, {Verb::open_url, url}); }

}  // namespace

TEST_CASE("adding a block, a ceiling, a list or a rule never loosens a decision") {
  std::set<int> seen;
  for (unsigned seed = 0; seed < 3000; ++seed) {
    Dice dice{seed};
    const Proposal proposal = dice.proposal();
    const Past past{.read_private = dice.coin()};
    Settings settings = under(dice.any<Preset>());
    int before = 0;
    for (int step = 0; step < 5; ++step, dice.tighten(settings)) {
      const int now = strictness(decide(settings, {}, proposal, past, proposal.intent.action.files));
      if (now < before) FAIL("seed " << seed << ", step " << step);
      seen.insert(before = now);
    }
  }
  CHECK(seen.size() == 4);
}

TEST_CASE("a rule for an application or a host tightens only there") {
  Settings settings = under(Preset::autonomous);
  settings.policy.apps = {{"editor", Preset::cautious}, {"*.bank.example", Preset::read_only}};
  const Element save = control(Role::button, "Save");
  CHECK(verdict_in(decide(settings, {}, in_editor({Verb::click}, save))) == Verdict::ask);
  CHECK(verdict_in(decide(settings, {}, on_site("https://shop.example/", {Verb::click}, save))) ==
        Verdict::automatic);
  Proposal framed = on_site("https://shop.example/", {Verb::click}, save);
  framed.subject.url = "https://www.bank.example/frame";
  CHECK(verdict_in(decide(settings, {}, framed)) == Verdict::blocked);
}

TEST_CASE("a blocked host is blocked however its address is spelt") {
  Settings settings;
  settings.policy.blocked_sites = {"*.bank.example", "bücher.example", "10.0.0.1"};
  settings.own = {.paths = {"/home/ada/.config/offstage"}, .ports = {4321}};
  for (const char* url :
       {"https://bank.example", "HTTPS://WWW.Bank.Example./x", "http://good.example@bank.example:8080/",
        "http://bank.example\\@good.example/", "http:///\\bank.example", "http://b%61nk.example/",
        "http://ｂａｎｋ。example/", "http://xn--bcher-kva.example/", "blob:https://bank.example/1",
        "wss://bank.example/", "http://167772161/", "http://0xa.1/", "http://[::ffff:10.0.0.1]/",
        "http://localhost:4321/", "http://127.1:4321/", "http://[::1]:4321/", "http://0:4321/",
        "file:///home/ada/x/../.config/%6fffstage/config.toml"}) {
    CAPTURE(url);
    CHECK(!check_address(settings, url));
  }
  for (const char* url :
       {"https://notbank.example/", "https://bank.example.org/", "https://good.example/bank.example",
        "http://bank.example@good.example/", "http://localhost:4322/", "about:blank"}) {
    CAPTURE(url);
    CHECK(check_address(settings, url));
  }
}

TEST_CASE("an application is known by its program and its entry, and not by its title") {
  const Settings settings;
  for (const App& app :
       {App{.program = "keepassxc"}, App{.entry = "com.bitwarden.desktop", .program = "electron"},
        App{.program = "pinentry-gnome3"}, App{.program = "polkit-kde-authentication-agent-1"}}) {
    CHECK_THAT(check_window(settings, {.id = {1, 1}, .app = app, .title = "Notes"}).error().message,
               Contains("block list"));
  }
  CHECK(check_window(settings, {.id = {1, 1}, .app = {.program = "mousepad"}, .title = "KeePassXC"}));
  CHECK(!check_app(settings, {.program = "offstage-bar"}));
}

TEST_CASE("below autonomous, a session that has read something private asks before a new host") {
  const Proposal away = going_to("https://other.example/?q=private");
  Past past;
  past.saw(going_to("https://news.example/").subject.window);
  CHECK(verdict_in(decide(under(Preset::trusted), {}, away, past)) == Verdict::automatic);

  SECTION("the person's desktop") { past.saw({.surface = SurfaceKind::desktop}); }
  SECTION("a file") { past.did(in_editor({.verb = Verb::open_app, .files = {"/a"}})); }
  SECTION("a profile") { past.saw({.surface = SurfaceKind::browser, .url = "https://mail.example/"}); }
  SECTION("a local address") { past.saw(going_to("http://192.168.1.1/").subject.window); }
  CHECK(verdict_in(decide(under(Preset::trusted), {}, away, past)) == Verdict::ask);
  CHECK(request_for(away).text == "https://other.example/?q=private");
  CHECK(verdict_in(decide(under(Preset::autonomous), {}, away, past)) == Verdict::automatic);
  CHECK(verdict_in(decide(under(Preset::trusted), {}, going_to("https://news.example/2"), past)) ==
        Verdict::automatic);
}

TEST_CASE("below trusted, opening a file asks once") {
  const Proposal opening = in_editor({.verb = Verb::open_app, .files = {"/home/ada/notes.txt"}});
  Past past;
  CHECK(verdict_in(decide(under(Preset::trusted), {}, opening, past)) == Verdict::automatic);
  CHECK(verdict_in(decide(under(Preset::balanced), {}, opening, past)) == Verdict::ask);
  past.did(opening);
  CHECK(verdict_in(decide(under(Preset::balanced), {}, opening, past)) == Verdict::automatic);
}

}  // namespace offstage::test
