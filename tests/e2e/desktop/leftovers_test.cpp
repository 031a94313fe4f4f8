#include <random>

#include "tests/e2e/desktop/agent.hpp"

namespace offstage::test {
namespace {

/// The living processes whose environment holds this text.
std::vector<int> processes_with(const std::string& text) {
  std::vector<int> found;
  for (const auto& entry : std::filesystem::directory_iterator{"/proc"}) {
    if (content_of(entry.path() / "environ").find(text) == std::string::npos) continue;
    if (const std::string name = entry.path().filename(); std::isdigit(name.front()) != 0)
      found.push_back(std::stoi(name));
  }
  return found;
}

/// Kills the daemon during each of these many sessions' input, which alternates between real keys with spare
/// ones among them, and the borrowed pointer with a modifier. As many sessions again end in order.
void check_no_leftovers(int kills) {
  Display display;
  const ProbeKind& kind = probe_kind("xterm");
  const Probe probe{display, kind};
  display.cover();
  const DesktopState desktop = display.state();
  const std::string input = input_state(display);
  std::mt19937 chance{1};  // NOLINT(bugprone-random-generator-seed)
  for (int round = 0; round < kills; ++round) {
    CAPTURE(round);
    Agent agent{display, kind};
    const Json one_click{{"windowID", agent.window}, {"action", "click"}, {"x", 100}, {"y", 20}};
    agent.offstage.must_call("perform", one_click, "orderly");
    agent.offstage.must_run({"stop", "orderly"});

    const bool typing = round % 2 == 0;
    Json step = one_click;
    step.erase("windowID");
    step["keys"] = "alt";
    if (typing) step = {{"action", "type"}, {"text", fmt::format("\x15{}é你{:A<200}", round, "")}};
    const Json steps{{"windowID", agent.window}, {"steps", std::vector<Json>(40, step)}};
    const int daemon = agent.offstage.daemon_pid();
    const std::string title = probe.title();
    const Running call =
        agent.offstage.start({"call", "perform_sequence", steps.dump(), "--session", "killed"});
    REQUIRE(eventually([&] { return probe.title() != title; }));
    std::this_thread::sleep_for(std::chrono::microseconds{chance() % 60'000});
    REQUIRE(!call.process().status());
    ::kill(daemon, SIGKILL);

    std::string left;
    eventually([&] { return (left = input_state(display)) == input; }, 10s);
    REQUIRE(left == input);
    REQUIRE(display.state() == desktop);
  }
}

}  // namespace

TEST_CASE("a daemon that is killed during input leaves no held key, grab, shape or keyboard mapping") {
  check_no_leftovers(4);
}

TEST_CASE("two hundred daemons that are killed during input leave nothing", "[.][kills]") {
  check_no_leftovers(200);
}

TEST_CASE("nothing on a private desktop outlives a killed daemon, however it has detached itself") {
  Offstage offstage;
  offstage.write(".local/share/applications/slippery.desktop",
                 "[Desktop Entry]\nType=Application\nName=Slippery\n"
                 "Exec=sh -c \"(trap '' TERM; setsid sleep 600 &); exec galculator\"\n");
  const int calculator = pid_of(offstage.must_call("open_app", {{"app", "slippery"}}));
  const std::string variables = content_of(fmt::format("/proc/{}/environ", calculator));
  const std::string folder =
      &variables.at(variables.find("XDG_RUNTIME_DIR=") + std::string_view{"XDG_RUNTIME_DIR="}.size());
  // The server, the window manager, the buses, the registry, the calculator, its stray child and the
  // guardians.
  CHECK(processes_with(folder).size() >= 10);
  offstage.kill_daemon();
  CHECK(eventually([&] { return processes_with(folder).empty(); }));
  CHECK(!std::filesystem::exists(folder));
}

}  // namespace offstage::test
