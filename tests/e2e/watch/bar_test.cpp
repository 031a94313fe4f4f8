#include "messages/image/pixels.hpp"
#include "platform/x11/pixels.hpp"
#include "tests/e2e/engine/editor.hpp"
#include "tests/e2e/watch/easel.hpp"

namespace offstage::test {
namespace {

using namespace std::chrono_literals;

const std::string preview = "Offstage preview";

/// Where the buttons lie, from a panel's lower right corner.
constexpr Point last_button{-30, -22};
constexpr Point button_before_last{-92, -22};
constexpr Point size_button{-140, -22};
constexpr Point approve_button{-130, -22};
constexpr Point reject_button{-280, -22};
/// From the preview's left edge.
constexpr int second_number = 46;

/// A person at a desktop with the bar on.
class Person {
 public:
  explicit Person(std::string_view settings = Offstage::autonomous)
      : offstage{settings, display.variables()} {
    display.cover();
    offstage.must_run({"config", "set", "preview.bar", "true"});
    offstage.must_run({"config", "set", "preview.auto_show", "true"});
  }

  std::string card(const std::string& session = "cli") {
    return "Offstage card " + offstage.session(session).value("id", "");
  }

  /// Where the panel with this title lies; empty unless it is on show.
  Rect find(const std::string& title) {
    const Deadline deadline = Deadline::after(30s);
    for (const x11::TopLevel& window : must(x11::top_levels(*x_, deadline))) {
      if (must(x11::Property(*x_, window.id, "_NET_WM_NAME").text(deadline)) == title) return window.bounds;
    }
    return {};
  }

  bool comes(const std::string& title) {
    return eventually([&] { return !find(title).empty(); });
  }
  bool goes(const std::string& title) {
    return eventually([&] { return find(title).empty(); });
  }

  void move_to(Point at) {
    display.run({"xdotool", "mousemove", std::to_string(at.x), std::to_string(at.y)});
  }
  void touch_edge() { move_to({x_->screen().width_in_pixels - 1, 500}); }

  void click(const std::string& title, Point button) {
    if (title != preview) touch_edge();
    REQUIRE(comes(title));
    const Rect panel = find(title);
    move_to({panel.x + panel.width + button.x, panel.y + panel.height + button.y});
    display.run({"xdotool", "click", "1"});
  }

  bool card_asks(const std::string& title) {
    constexpr int plain_height = 110;
    return eventually([&] { return find(title).height > plain_height; });
  }

  std::string pixels_of(const std::string& title) {
    return crop(must(x11::Pixels{*x_}.of_screen(Deadline::after(30s))), find(title)).bytes;
  }

  bool state_becomes(const std::string& state, const std::string& session = "cli") {
    return eventually([&] { return offstage.session(session)["state"] == state; });
  }

  Display display;
  Offstage offstage;

 private:
  std::unique_ptr<x11::Connection> x_ =
      must(x11::Connection::open(display.variables(), Deadline::after(30s)));
};

bool runs_bar(int daemon) {
  for (const auto& process : std::filesystem::directory_iterator{"/proc"}) {
    const std::string stat = posix::read_file(process.path() / "stat").value_or("");
    const auto name = stat.find("(offstage-bar) ");
    if (name != std::string::npos && stat.find(fmt::format(" {} ", daemon), name) != std::string::npos)
      return true;
  }
  return false;
}

}  // namespace

TEST_CASE("the bar takes a person through a session, and never takes their keyboard") {
  Person person;
  Offstage& offstage = person.offstage;
  const DesktopState before = person.display.state();
  open_editor(offstage);
  const std::string card = person.card();

  INFO("cards tuck away, and come out at the edge");
  CHECK(person.goes(card));
  CHECK(person.comes("Offstage tab"));
  person.touch_edge();
  REQUIRE(person.comes(card));

  INFO("Hide holds until Watch");
  person.click(preview, button_before_last);
  REQUIRE(person.goes(preview));
  offstage.must_call("read_screen_ax");
  CHECK(person.find(preview).empty());
  person.click(card, button_before_last);
  REQUIRE(person.comes(preview));

  INFO("a request puts the preview away, and Reject sends nothing");
  offstage.must_run({"config", "set", "policy.preset", "balanced"});
  Running refused = offstage.start({"call", "perform", fill_editor("no").dump(), "--json"});
  REQUIRE(person.card_asks(card));
  CHECK(person.find(preview).empty());
  person.click(card, reject_button);
  CHECK(refused.finish().json()["code"] == "rejected");
  REQUIRE(person.comes(preview));

  INFO("Approve sends it");
  Running approved = offstage.start({"call", "perform", fill_editor("yes").dump(), "--json"});
  REQUIRE(person.card_asks(card));
  CHECK(eventually([&] {
    // Approve wakes only once the card has stood still.
    if (offstage.session("cli")["state"] != "waiting_approval") return true;
    person.click(card, approve_button);
    return false;
  }));
  CHECK(approved.finish().json()["outcome"] == "changed");
  offstage.must_run({"config", "set", "policy.preset", "autonomous"});
  offstage.must_call("perform", click_save());
  CHECK(comes_to_hold(offstage, "cli.txt", "yes"));

  INFO("Release hands back, Stop stops and Dismiss dismisses");
  offstage.must_run({"takeover", "cli"});
  CHECK(eventually([&] {
    person.click(card, button_before_last);
    return offstage.session("cli")["state"] == "running";
  }));
  person.click(preview, last_button);
  CHECK(person.state_becomes("stopped"));
  CHECK(person.goes(preview));
  person.click(card, last_button);
  CHECK(eventually([&] { return offstage.session("cli").is_null(); }));

  CHECK(person.display.state().focus == before.focus);
  CHECK(person.display.state().stacking == before.stacking);
}

TEST_CASE("Approve cannot be hit by a click that was already on its way") {
  Person person{"[policy]\npreset = \"cautious\"\n"};
  // The very first request of a daemon finds the bar, although that has only just been started.
  Running first = person.offstage.start({"call", "open_app", R"({"app":"galculator"})", "--json"});
  const Json request = person.offstage.await_approval();
  const std::string card = person.card();
  REQUIRE(person.card_asks(card));
  const Rect place = person.find(card);
  person.offstage.must_run({"reject", request["id"]});
  first.finish();

  person.move_to({place.x + place.width + last_button.x, place.y + place.height + last_button.y});
  Running second = person.offstage.start({"call", "open_app", R"({"app":"galculator"})", "--json"});
  REQUIRE(eventually([&] { return person.find(card) == place; }));
  person.display.run({"xdotool", "click", "--repeat", "15", "--delay", "100", "1"});
  CHECK(person.offstage.session("cli")["state"] == "waiting_approval");
}

TEST_CASE("the preview is live with the cards off, remembers its size, and comes back after a restart") {
  Person person{may_record};
  Offstage& offstage = person.offstage;
  offstage.must_run({"config", "set", "preview.bar", "false"});
  const auto size_becomes = [&](const std::string& size) {
    return eventually([&] { return offstage.run({"config", "get", "preview.size"}).out == size + "\n"; });
  };
  Easel easel{person.display, offstage, 1};
  REQUIRE(person.comes(preview));
  CHECK(person.find(person.card("0")).empty());
  const auto first_block_is = [&](bool black) {
    const Rect panel = person.find(preview);
    constexpr Point block{10, 55};
    const auto blue =
        static_cast<unsigned char>(person.pixels_of(preview).at(4UL * (block.y * panel.width + block.x)));
    return black ? blue < 0x10 : blue > 0xf8;
  };
  easel.paint(1);
  CHECK(eventually([&] { return first_block_is(true); }));
  easel.paint(2);
  CHECK(eventually([&] { return first_block_is(false); }));

  INFO("with no cards, nobody is there to ask");
  CHECK(offstage.call("perform", {{"action", "close"}}, "0")["code"] == "needs_approval");

  const Rect small = person.find(preview);
  person.move_to({small.x + 8, small.y + 8});
  person.display.run(
      {"xdotool", "mousedown", "1", "mousemove_relative", "--", "-100", "-60", "mouseup", "1"});
  CHECK(size_becomes("custom"));
  CHECK(person.find(preview).width == small.width + 100);

  offstage.kill_daemon();
  CHECK(person.goes(preview));
  offstage.must_run({"config", "set", "policy.preset", "autonomous"});
  open_editor(offstage);
  REQUIRE(person.comes(preview));
  CHECK(person.find(preview).width == small.width + 100);
  person.click(preview, size_button);
  CHECK(size_becomes("small"));
  CHECK(person.find(preview).width == small.width);
}

TEST_CASE("the preview's numbers pick the session that it shows and stops") {
  Person person{may_record};
  const Easel easel{person.display, person.offstage, 3};
  REQUIRE(person.comes(preview));
  // The bar may not have heard of every session yet, and its preview follows each new one.
  person.touch_edge();
  REQUIRE(person.comes(person.card("2")));
  const Rect panel = person.find(preview);
  person.click(preview, {second_number - panel.width, last_button.y});
  person.click(preview, last_button);
  CHECK(person.state_becomes("stopped", "1"));
  CHECK(person.offstage.session("0")["state"] == "running");
  CHECK(person.offstage.session("2")["state"] == "running");
}

TEST_CASE("the daemon starts a bar only where there is a display") {
  Offstage offstage;
  offstage.must_run({"config", "set", "preview.bar", "true"});
  offstage.must_call("list_windows");
  CHECK(!runs_bar(offstage.daemon_pid()));

  const Display display;
  Variables variables = display.variables();
  variables["OFFSTAGE_HOME"] = offstage.variables().at("OFFSTAGE_HOME");
  must(must(client::Link::connect({variables})).request({{"op", "status"}}));
  CHECK(runs_bar(offstage.daemon_pid()));
}

}  // namespace offstage::test
