#include <sys/resource.h>

#include "apps/client/link.hpp"
#include "tests/e2e/setups/form.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/site.hpp"

namespace offstage::test {
namespace {

/// A form on a private desktop, with the processes that were started for it.
struct Victim {
  Victim(Offstage& offstage, const std::string& name)
      : before{descendants_of(offstage.daemon_pid())}, form{offstage, name} {
    std::ranges::set_difference(descendants_of(offstage.daemon_pid()), before,
                                std::inserter(processes, processes.end()));
  }

  void signal(std::string_view program, int number) const {
    const auto pids = named(processes, program);
    REQUIRE(!pids.empty());
    for (const int pid : pids) ::kill(pid, number);
    if (number == SIGKILL) REQUIRE(eventually([&pids] { return std::ranges::none_of(pids, is_alive); }));
  }

  std::set<int> before;
  Form form;
  std::set<int> processes;
};

void check_error(const Json& result, const std::string& code, const std::string& words) {
  CAPTURE(result);
  CHECK(result.value("code", "") == code);
  CHECK_THAT(result.value("text", ""), Contains(words));
}

void check_nothing_outlives(Offstage& offstage) {
  const auto started = descendants_of(offstage.daemon_pid());
  REQUIRE(!started.empty());
  offstage.must_run({"shutdown", "--force"});
  CHECK(eventually([&started] { return std::ranges::none_of(started, is_alive); }));
}

}  // namespace

TEST_CASE("when a part of a private desktop dies, the call says so, and the session can open another") {
  Offstage offstage;
  Form bystander{offstage, "bystander"};

  Victim first{offstage, "victim"};
  first.signal("python3", SIGKILL);
  REQUIRE(
      eventually([&] { return offstage.call("list_windows", Json::object(), "victim")["windows"].empty(); }));
  check_error(first.form.perform(click("Add")), "no_window", "killed by signal 9");

  Form again{offstage, "victim"};
  first.signal("Xvfb", SIGKILL);
  check_error(again.perform(click("Add")), "unavailable", "the display has ended");
  CHECK(bystander.does(click("Add"), "add"));

  Victim second{offstage, "victim"};
  CHECK(eventually([&] { return std::ranges::none_of(first.processes, is_alive); }));
  CHECK(second.form.does(click("Add"), "add"));

  INFO("a desktop that has lost its bus is kept for as long as it has a window");
  second.signal("dbus-daemon", SIGKILL);
  Json refusal;
  CHECK(eventually([&] {
    refusal = offstage.call("open_app", {{"app", "victim"}}, "victim");
    return refusal["outcome"] == "error";
  }));
  check_error(refusal, "unavailable", "bus or window manager has ended");
  const std::string variables =
      must(posix::read_file(fmt::format("/proc/{}/environ", pid_of(second.form.window))));
  CHECK(std::filesystem::exists(&variables[variables.find("XAUTHORITY=") + std::size("XAUTHORITY")]));
  second.signal("python3", SIGKILL);
  CHECK(eventually(
      [&] { return offstage.call("open_app", {{"app", "victim"}}, "victim")["outcome"] == "changed"; }));
  CHECK(offstage.call("perform", click("Add"), "victim")["outcome"] == "changed");
  CHECK(bystander.does(click("Add"), "add"));
  check_nothing_outlives(offstage);
}

TEST_CASE("a frozen application, X server, bus or browser fails its own call, and holds up no other") {
  Offstage offstage;
  Site site;
  Form bystander{offstage, "bystander"};
  const Victim application{offstage, "application"};
  const Victim server{offstage, "server"};
  Victim bus{offstage, "bus"};
  offstage.must_call("open_urls", {{"urls", {site.page("/", "<button onclick=this.remove()>Add</button>")}}},
                     "browser");
  const auto signal_all = [&](int number) {
    application.signal("python3", number);
    server.signal("Xvfb", number);
    bus.signal("dbus-daemon", number);
    for (const int pid : named(descendants_of(offstage.daemon_pid()), "chrom")) ::kill(pid, number);
  };
  signal_all(SIGSTOP);

  std::map<std::string, Running> calls;
  // An application that has been read is reached without the bus.
  CHECK(bus.form.does(click("Idle"), "idle"));
  calls.emplace("bus", offstage.start({"call", "run_script", "--session", "bus", "--json"}));
  for (const char* session : {"application", "server", "browser"})
    calls.emplace(session,
                  offstage.start({"call", "perform", click("Add").dump(), "--session", session, "--json"}));
  CHECK(bystander.does(click("Add"), "add"));
  check_error(calls.at("application").finish().json(), "not_responding", "the application does not answer");
  check_error(calls.at("server").finish().json(), "not_responding", "the display does not answer");
  check_error(calls.at("bus").finish().json(), "not_responding", "bus does not answer");
  check_error(calls.at("browser").finish().json(), "not_responding", "answer");

  INFO("what was refused is not sent late, and all go on once they thaw");
  signal_all(SIGCONT);
  for (const auto& [session, call] : calls) {
    const Json result = offstage.call("perform", click("Add"), session);
    CAPTURE(session, result);
    CHECK(result["outcome"] == "changed");
  }
  for (const Victim* victim : {&application, &server}) CHECK(victim->form.log() == "ready\nadd\n");
  CHECK(bus.form.log() == "ready\nidle\nadd\n");
  signal_all(SIGSTOP);
  check_nothing_outlives(offstage);
}

TEST_CASE("a window that stalls in the middle of a read is not taken for one that has lost elements") {
  Offstage offstage;
  Form form{offstage, "cli"};
  form.stall_after_idle();
  const Json result = form.perform(click("Idle"));
  CAPTURE(result);
  CHECK((result["outcome"] == "unchanged" || result["code"] == "not_responding"));
  CHECK(form.log() == "ready\nidle\nstall\n");
}

TEST_CASE("a session outlasts a client that vanishes in the middle of a call, and a full disk") {
  Offstage offstage;
  Form form{offstage, "cli"};
  {
    const Running waiting = offstage.start({"call", "wait", R"({"text": "Never", "seconds": 600})"});
    REQUIRE(eventually([&] { return offstage.session("cli")["status"] == "wait for \"Never\""; }));
  }
  CHECK(form.does(click("Add"), "add"));

  // A limit on the size of files fails writes as a full disk does, and needs no mount.
  const auto set_room = [daemon = offstage.daemon_pid()](rlim_t bytes) {
    const rlimit limit{bytes, RLIM_INFINITY};
    REQUIRE(::prlimit(daemon, RLIMIT_FSIZE, &limit, nullptr) == 0);
  };
  set_room(0);
  check_error(form.perform(click("Add")), "unavailable", "nothing was sent, because the journal");
  CHECK(form.call("read_screen_ax")["outcome"] == "ok");
  set_room(RLIM_INFINITY);
  CHECK(form.does(click("Idle"), "idle"));
  CHECK(form.log() == "ready\nadd\nidle\n");
}

TEST_CASE("a daemon whose program is replaced keeps its sessions, and says that it is outdated") {
  Offstage offstage;
  offstage.must_run({"shutdown"});
  const posix::Path installed = offstage.home() / "bin";
  const auto install = [&installed] {
    remove_all(installed);
    create_directory(installed);
    for (const char* name : {"offstage-daemon", "offstage-guardian"})
      copy_file(binary_dir() / name, installed / name);
  };
  install();
  const Running daemon = offstage.start_program({installed / "offstage-daemon"});
  REQUIRE(eventually([&] { return client::Link::connect({offstage.variables()}).has_value(); }));
  CHECK(offstage.run({"status", "--json"}).json()["outdated"] == false);

  install();
  Form form{offstage, "cli"};
  CHECK(form.does(click("Add"), "add"));
  CHECK_THAT(offstage.run({"status"}).err, Contains("offstage shutdown"));
  CHECK_THAT(offstage.run({"doctor"}).out, Contains("before Offstage was upgraded"));
  offstage.must_run({"shutdown"});
  CHECK(offstage.run({"status", "--json"}).json()["outdated"] == false);
}

TEST_CASE("a client of another version is given no work, and can still stop it") {
  const Offstage offstage;
  client::Link link = must(client::Link::connect({offstage.variables()}));
  const auto refused =
      link.request({{"op", "call"}, {"version", "0.0.1"}, {"session", "cli"}, {"tool", "list_apps"}});
  REQUIRE(!refused);
  CHECK_THAT(refused.error().message, Contains("Offstage \"0.0.1\"") && Contains("offstage shutdown"));
  CHECK(link.request({{"op", "stop"}, {"version", "0.0.1"}, {"all", true}}));
}

}  // namespace offstage::test
