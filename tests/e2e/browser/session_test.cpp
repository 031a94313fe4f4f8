#include <csignal>
#include <fstream>

#include "tests/e2e/browser/web.hpp"
#include "tests/support/display.hpp"

namespace offstage::test {
namespace {

/// The living processes of a browser, which leads a session of its own.
int processes_of(int leader) {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator{"/proc"}) {
    const std::string stat = posix::read_file(entry.path() / "stat").value_or("");
    std::istringstream fields{stat.substr(stat.rfind(')') + 1)};
    char state = 0;
    int parent = 0;
    int group = 0;
    int session = 0;
    count += fields >> state >> parent >> group >> session && session == leader && state != 'Z' ? 1 : 0;
  }
  return count;
}

void serve_login(Site& site) {
  site.serve("/login", Site::Response{.body = "Welcome", .headers = {{"Set-Cookie", "who=ada"}}});
  site.serve("/me", [](const Site::Request& request) { return Site::Response{"I am " + request.cookie}; });
}

}  // namespace

TEST_CASE("sessions share neither cookies nor tabs, and the browser quits with the last") {
  Web web;
  serve_login(web.site);
  const int browser = pid_of(web.visit(web.site.url("/login"), "one"));
  web.visit(web.site.url("/me"), "one");
  web.visit(web.site.url("/me"), "two");
  CHECK(web.site.requests("/me").at(0).cookie == "who=ada");
  CHECK(web.site.requests("/me").at(1).cookie.empty());
  CHECK(web.offstage.must_call("list_windows", Json::object(), "two")["windows"].size() == 1);
  web.offstage.must_run({"stop", "--all"});
  CHECK(eventually([&] { return processes_of(browser) == 0; }));
}

TEST_CASE("without clean_up, tabs stay until the session is dismissed") {
  Web web{std::string{Offstage::autonomous} + "[browser]\nclean_up = false\n"};
  web.open("<script>setInterval(() => record('alive'), 20)</script>");
  const int browser = pid_of(web.offstage.must_call("read_screen_ax"));
  web.offstage.must_run({"stop", "cli"});
  const std::size_t later = web.site.records().size() + 20;
  CHECK(web.site.records(later).size() >= later);
  web.offstage.must_run({"dismiss", "cli"});
  CHECK(eventually([&] { return processes_of(browser) == 0; }));
}

TEST_CASE("sessions on a profile share its logins, which outlast the browser, and not their tabs") {
  Web web{std::string{Offstage::autonomous} + "[agents.default]\nprofile = \"work\"\n"};
  serve_login(web.site);
  const int browser = pid_of(web.visit(web.site.url("/login"), "one"));
  web.visit(web.site.url("/me"), "two");
  CHECK(web.offstage.must_call("list_windows", Json::object(), "two")["windows"].size() == 1);
  web.offstage.must_run({"stop", "--all"});
  REQUIRE(eventually([&] { return processes_of(browser) == 0; }));
  web.visit(web.site.url("/me"), "three");
  for (const auto& request : web.site.requests("/me")) CHECK(request.cookie == "who=ada");
}

TEST_CASE("what a person signs in to in a visible browser, by way of another site, is there for the agent") {
  Display display;
  Site site;
  Offstage offstage{std::string{Offstage::autonomous} + "[agents.default]\nprofile = \"work\"\n",
                    display.variables()};
  serve_login(site);
  site.serve("/start",
             Site::Response{.status = 302, .headers = {{"Location", site.url("/sso", "localhost")}}});
  site.serve("/sso", Site::Response{
                         .status = 302,
                         .headers = {{"Location", site.url("/back")}, {"Set-Cookie", "sso=1; Max-Age=999"}}});
  site.serve("/back", Site::Response{.body = "<script>window.close()</script>",
                                     .headers = {{"Set-Cookie", "who=ada"}}});
  offstage.must_run({"login", site.url("/start")});
  offstage.must_call("open_urls", {{"urls", Json::array({site.url("/me"), site.url("/me", "localhost")})}});
  CHECK(site.requests("/me").at(0).cookie == "who=ada");
  CHECK(site.requests("/me").at(1).cookie == "sso=1");
}

TEST_CASE("a full Chromium serves as the agent browser too") {
  Web web{std::string{Offstage::autonomous} + "[browser]\nexecutable = \"chromium\"\n"};
  web.page("/other", "<button onclick='record(innerWidth)'>Here</button>");
  web.open("<a href=/other>Away</a>");
  web.perform({{"action", "click"}, {"name", "Away"}, {"keys", "ctrl"}});
  web.click("Here");
  CHECK(web.site.records(1) == Records{"1280"});
}

TEST_CASE("no browser process outlives a killed daemon") {
  Web web;
  web.open("One");
  const int browser = pid_of(web.visit(web.site.url()));
  REQUIRE(processes_of(browser) > 1);
  web.offstage.kill_daemon();
  CHECK(eventually([&] { return processes_of(browser) == 0; }));
}

TEST_CASE("a crash of the browser is told, and the next open_urls works") {
  Web web;
  const int browser = pid_of(web.visit(web.page("/", "<button>Here</button>")));
  ::kill(-browser, SIGKILL);
  CHECK(eventually(
      [&] { return web.offstage.session("cli").value("status", "").starts_with("reconnecting"); }));
  CHECK_THAT(web.click("Here"), StartsWith("error") && Contains("crashed"));
  CHECK_THAT(web.open("<button>Again</button>"), Contains("Again"));
}

TEST_CASE("a download is reported, gets a safe name, overwrites nothing and outlasts the session") {
  Web web;
  web.site.serve(
      "/file",
      Site::Response{
          "rows", "text/csv", 200, {{"Content-Disposition", "attachment; filename=\"../.a$b.csv\""}}});
  web.open("<a href=/file>Export</a>");
  const posix::Path first = path_in(web.click("Export"));
  const posix::Path second = path_in(web.visit(web.site.url("/file"))["text"]);
  CHECK_THAT(web.text_of("evidence", {{"kind", "downloads"}}), Contains(first) && Contains(second));
  web.offstage.must_run({"stop", "--all"});
  CHECK(first != second);
  CHECK(first.parent_path() == second.parent_path());
  CHECK_THAT(first.filename().string(), Catch::Matchers::Matches(R"(\w[\w.-]*a_b\.csv)"));
  CHECK(must(posix::read_file(first)) + must(posix::read_file(second)) == "rowsrows");
}

TEST_CASE("no password, cookie or authorisation is in any result, log, journal or evidence") {
  Web web;
  web.site.serve("/in", Site::Response{.body = "Done", .headers = {{"Set-Cookie", "id=crumb1234"}}});
  web.visit(web.page("/else", "<script>setInterval(() => performance.mark('stranger'), 20)</script>"),
            "other");
  std::string all = web.open(R"html(<form action=/in><input type=password name=a value=hunter2 aria-label=Old>
    <input type=password name=b id=fresh aria-label=New><button type=button onclick="fresh.type = 'text'; performance.mark('mine');
      console.log('typed', fresh.value); fetch('/in', {headers: {Authorization: 'Bearer ticket5678'}})">Show</button><button>Go</button></form>)html");
  all += web.text_of("evidence", {{"kind", "trace"}});
  CHECK(web.offstage.call("evidence", {{"kind", "trace"}}, "other")["code"] == "busy");
  all += web.act("fill", "New", "marlin fish&1");
  all += web.click("Show");
  all += web.offstage.must_call("read_screen_ax").dump();
  all += web.click("Go");
  REQUIRE(web.site.requests("/in").back().fields["b"] == "marlin fish&1");
  const Json trace =
      Json::parse(must(posix::read_file(path_in(web.text_of("evidence", {{"kind", "trace"}})))));
  CHECK((trace.dump().find("\"mine\"") != std::string::npos &&
         trace.dump().find("stranger") == std::string::npos));
  const std::string network = web.text_of("evidence", {{"kind", "network"}});
  CHECK(Json::parse(must(posix::read_file(path_in(network))))["log"]["entries"].size() >= 3);
  const std::string console = web.text_of("evidence", {{"kind", "console"}});
  CHECK_THAT(console, Contains("typed •"));
  all += network + console + web.offstage.must_run({"status", "--json"});
  for (std::filesystem::recursive_directory_iterator file{web.offstage.home()}, end; file != end; ++file) {
    if (file->is_regular_file()) all += posix::read_file(file->path()).value_or("");
  }
  for (const char* secret : {"hunter2", "marlin", "crumb1234", "ticket5678"}) {
    const auto at = all.find(secret);
    INFO((at == std::string::npos ? "" : all.substr(at - 80, 160)));
    CHECK(at == std::string::npos);
  }
}

TEST_CASE("an address that cannot be loaded is an error, and leaves no tab") {
  Web web;
  web.site.serve("/loop", Site::Response{.status = 302, .headers = {{"Location", "/loop"}}});
  CHECK_THAT(web.offstage.call("open_urls", {{"urls", Json::array({web.site.url("/loop")})}})["text"],
             Contains("TOO_MANY_REDIRECTS"));
  CHECK(web.offstage.must_call("list_windows")["windows"].empty());
}

}  // namespace offstage::test
