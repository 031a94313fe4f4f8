#include "tests/e2e/watch/easel.hpp"
#include "tests/support/catch.hpp"

namespace offstage::test {
namespace {

using namespace std::chrono_literals;

std::ptrdiff_t threads_of(int pid) {
  return std::distance(std::filesystem::directory_iterator{fmt::format("/proc/{}/task", pid)}, {});
}

}  // namespace

TEST_CASE("live frames") {
  Display display;
  Offstage offstage{may_record, display.variables()};
  Easel easel{display, offstage, 1};
  const int daemon = offstage.daemon_pid();

  SECTION("show a covered window, come only when its pixels change, and end with their viewer") {
    display.cover();
    const auto unwatched = threads_of(daemon);
    {
      Onlooker onlooker{offstage};
      onlooker.watch("0", 640);
      onlooker.await_number(0);
      easel.paint(41);
      onlooker.await_number(41);
      easel.paint(41);
      CHECK(!onlooker.next(500ms));
      CHECK(threads_of(daemon) > unwatched);
    }
    CHECK(eventually([&] { return threads_of(daemon) <= unwatched; }));
  }

  SECTION("skip to the newest for a viewer that does not read, which delays nobody") {
    Onlooker stalled{offstage};
    Onlooker prompt{offstage};
    stalled.watch("0", 1280);
    prompt.watch("0", 320);
    constexpr int changes = 25;
    for (int number = 1; number <= changes; ++number) {
      easel.paint(number);
      prompt.await_number(number);
    }
    offstage.must_call("screenshot", Json::object(), "0");
    CHECK(stalled.await_number(changes) < changes / 2);
  }

  SECTION("stop for the person's own window when screen recording is switched off") {
    Onlooker onlooker{offstage};
    onlooker.watch("0", 640);
    onlooker.await_number(0);
    offstage.must_run({"config", "set", "permissions.screen_recording", "false"});
    easel.paint(7);
    const auto frame = onlooker.next();
    REQUIRE(frame);
    CHECK(frame->number == -1);
    CHECK(frame->notice == "Screen recording is off for your desktop");
    offstage.must_run({"config", "set", "permissions.screen_recording", "true"});
    onlooker.await_number(7);
  }
}

TEST_CASE("a take-over brings the person's own window forward") {
  Display display;
  Offstage offstage{may_record, display.variables()};
  const Easel easel{display, offstage, 1};
  display.cover();
  offstage.must_run({"takeover", "0"});
  CHECK(display.run({"xdotool", "getactivewindow", "getwindowname"}) == "Easel 0");
  CHECK(offstage.session("0")["state"] == "taken_over");
  offstage.must_run({"release", "0"});
  CHECK(offstage.session("0")["state"] == "running");
}

}  // namespace offstage::test
