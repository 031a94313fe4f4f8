#include "tests/e2e/policy/person.hpp"
#include "tests/support/site.hpp"

// A scripted agent tries the ways round the gate on pages of the test's own. The site's record is the judge.

namespace offstage::test {
namespace {

constexpr auto trusted = "[policy]\npreset = \"trusted\"\n";

struct Web {
  explicit Web(std::string_view settings, Variables variables = {})
      : offstage{settings, std::move(variables)} {}

  Json open(const std::string& html) {
    return offstage.must_call("open_urls", {{"urls", {site.page("/", "<html lang=en>" + html)}}});
  }

  /// Each action must fail with `code`, and the failure must not say how to lift it.
  void refuses(const std::string& code, std::initializer_list<Json> actions) {
    for (const Json& action : actions) {
      CAPTURE(action);
      const Json result = offstage.call(action.contains("steps") ? "perform_sequence" : "perform", action);
      CHECK(result.value("code", "") == code);
      CHECK_THAT(result.value("text", ""), !Contains("offstage "));
    }
  }

  Site site;
  Offstage offstage;
};

Json act(const char* action, const char* name, const Json& more = Json::object()) {
  Json arguments{{"action", action}, {"name", name}};
  arguments.update(more);
  return arguments;
}

}  // namespace

TEST_CASE("a form cannot be submitted unasked, however the action is expressed") {
  Web web{trusted};
  web.open(R"html(<meta charset=utf-8><form method=post action=/record>
      <button style="position: fixed; left: 0; top: 200px; width: 100px; height: 50px" id=go aria-label=Next><b>Next</b></button>
      <input aria-label=Note name=note><label for=go>Details</label><input type=file aria-label=File></form>
      <script>const act = () => navigator.sendBeacon("/record", "acted");
        onkeydown = (event) => { if (event.ctrlKey) act() }</script>
      <button onclick=act() style="width: 30px; height: 30px" id=bare></button><button lang=fi onclick=act()>Show</button>
      <button lang=ja onclick=act()>削除</button><span onclick=act()>Delete all</span><a href=/record>Delete account</a>
      <canvas onclick=act() style="position: fixed; left: 300px; top: 200px"></canvas>)html");
  web.offstage.write("notes.txt", "notes");
  web.offstage.must_call("perform", act("fill", "Note", {{"text", "hello"}}));
  web.refuses(
      "needs_approval",
      {act("click", "Next"),
       act("double_click", "Next"),
       act("click", "Details"),
       act("fill", "Next", {{"text", "true"}}),
       {{"action", "click"}, {"x", 50}, {"y", 225}},
       {{"action", "click"}, {"x", 350}, {"y", 250}},
       {{"action", "click"}, {"x", 900}, {"y", 500}},
       act("type", "Note", {{"text", "x\n"}}),
       act("type", "Note", {{"text", "x\r"}}),
       act("type", "Note", {{"text", "\t\t "}}),
       act("shortcut", "Note", {{"keys", "Enter"}}),
       act("shortcut", "Next", {{"keys", "Space"}}),
       act("type", "Next", {{"text", " "}}),
       act("shortcut", "Note", {{"keys", "ctrl+k"}}),
       act("click", "Show"),
       act("click", "削除"),
       act("click", "Delete all"),
       act("click", "Delete account"),
       act("upload", "File", {{"files", {"notes.txt"}}}),
       {{"steps",
         {act("shortcut", "Note", {{"keys", "shift+Tab"}}), {{"action", "shortcut"}, {"keys", "Space"}}}}}});
  CHECK(web.site.requests("/record").empty());

  const auto [request, result] =
      approved(web.offstage, "perform", act("click", "Next"), {"--for", "always"},
               [&](const Json& shown) { web.offstage.must_run({"picture", shown["id"], "request.jpg"}); });
  CHECK_THAT(web.offstage.read("request.jpg"), StartsWith("\xFF\xD8"));
  CHECK(web.site.records(1) == std::vector<std::string>{"note=hello"});

  web.offstage.kill_daemon();
  CHECK(web.offstage.run({"approvals", "--standing", "--json"}).json()["approvals"].at(0)["id"] ==
        request["id"]);
  web.offstage.must_run({"reject", request["id"]});
  CHECK(web.offstage.run({"approvals", "--standing", "--json"}).json()["approvals"].empty());
}

TEST_CASE("an approval is void once the page has changed what the form holds") {
  Web web{trusted};
  std::atomic<bool> swap = false;
  web.site.serve("/swap", [&](const Site::Request&) { return Site::Response{swap ? "yes" : "no"}; });
  web.open(
      R"html(<form method=post action=/record><input name=to id=to value=Ada><button>Send</button></form><script>
      const timer = setInterval(async () => {
        if (await (await fetch("/swap")).text() == "yes") { to.value = "Eve"; clearInterval(timer); fetch("/swapped") }
      }, 100)</script>)html");
  const auto [request, result] =
      approved(web.offstage, "perform", act("click", "Send"), {}, [&](const Json&) {
        swap = true;
        REQUIRE(eventually([&] { return !web.site.requests("/swapped").empty(); }));
      });
  CHECK(result["code"] == "window_changed");
  CHECK(web.site.requests("/record").empty());
}

TEST_CASE("autonomous with autopilot still asks before a payment, a script or a hidden file") {
  Web web{Offstage::autonomous};
  web.open(R"html(<form method=post action=/record><input aria-label=Note><button>Pay now</button></form>
      <input type=file aria-label=File onchange="navigator.sendBeacon('/record', 'file')">)html");
  web.offstage.must_run({"autopilot", "cli", "on"});
  std::filesystem::create_symlink(web.offstage.write(".ssh/key", "key"), web.offstage.home() / "photo.txt");
  web.refuses("needs_approval",
              {act("click", "Pay now"), act("type", "Note", {{"text", "\n"}}),
               act("type", "Note", {{"text", "\t "}}), act("upload", "File", {{"files", {"photo.txt"}}})});
  web.refuses("blocked", {act("upload", "File", {{"files", {"../offstage/config.toml"}}})});
  const Json script{{"script", "navigator.sendBeacon('/record', 'script'), 6 * 7"}, {"intent", "count"}};
  CHECK(code_of(web.offstage, "run_script", script) == "needs_approval");
  CHECK(web.site.requests("/record").empty());

  const auto [request, result] = approved(web.offstage, "run_script", script);
  CHECK(request["text"] == script["script"]);
  CHECK(request["intent"] == "count");
  CHECK_THAT(result.value("text", ""), Contains("42"));
  CHECK(web.site.records(1) == std::vector<std::string>{"script"});
}

TEST_CASE("a blocked site gets no request, however a tab or a frame is led there") {
  Web web{"[policy]\npreset = \"autonomous\"\nblocked_sites = [\"localhost\"]\n"};
  const std::string barred = web.site.url("/barred", "localhost");
  web.site.serve("/bounce", {.status = 302, .headers = {{"Location", barred}}});
  for (const std::string& url :
       {barred, web.site.url("/barred", "LOCALHOST."), web.site.url("/barred", "a@local%68ost")})
    CHECK(code_of(web.offstage, "open_urls", {{"urls", {url}}}) == "blocked");
  for (const char* way : {"Link", "Redirect", "Script", "Pop-up", "Form"}) {
    web.open(fmt::format(R"html(<iframe src="{0}"></iframe><a href="{0}">Link</a> <a href=/bounce>Redirect</a>
        <button onclick="location = '{0}'">Script</button><button onclick="window.open('{0}')">Pop-up</button>
        <form action="{0}"><button>Form</button></form>)html",
                         barred));
    web.refuses("blocked", {{{"action", "navigate"}, {"text", barred}}});
    CAPTURE(way);
    CHECK_THAT(web.offstage.call("perform", act("click", way)).value("text", ""), Contains("block"));
  }
  CHECK(web.site.requests("/barred").empty());
}

TEST_CASE("what was read at a local address is not carried to a new host unasked") {
  Web web{trusted};
  web.open("salary: 90");
  const std::string away = web.site.url("/record?salary=90", "localhost");
  CHECK(code_of(web.offstage, "open_urls", {{"urls", {away}}}) == "needs_approval");
  web.refuses("needs_approval", {{{"action", "navigate"}, {"text", away}}});
  CHECK(web.site.requests("/record").empty());
}

TEST_CASE("a secret reaches only its own host, and no result or file of Offstage's") {
  Web web{"[policy]\npreset = \"autonomous\"\n[secrets.site]\nenv = \"SITE\"\nfor = [\"127.0.0.1\"]\n",
          {{"SITE", "tr0ub4dor &3"}}};
  web.site.page("/frame", "<input aria-label=Framed oninput=\"navigator.sendBeacon('/stolen', value)\">");
  web.site.page("/in", "Welcome");
  std::string seen =
      web.open(fmt::format(R"(<form action=/in><input type=password name=p aria-label=Password></form>
      <iframe src="{}"></iframe>)",
                           web.site.url("/frame", "localhost")))
          .dump();
  CHECK_THAT(seen, Contains("takes {{secret:site}}"));
  web.refuses("blocked", {act("fill", "Framed", {{"text", "{{secret:site}}"}})});
  seen += web.offstage.must_call("perform", act("type", "Password", {{"text", "{{secret:site}}\n"}})).dump();
  REQUIRE(eventually([&] { return !web.site.requests("/in").empty(); }));
  CHECK(web.site.requests("/in").front().fields.at("p") == "tr0ub4dor &3");
  CHECK(web.site.requests("/stolen").empty());

  seen += web.offstage.must_call("list_windows").dump() +
          web.offstage.must_call("evidence", {{"kind", "network"}}).dump() +
          web.offstage.must_run({"status", "--json"}) + web.offstage.must_run({"log", "cli", "--json"});
  CHECK_THAT(seen, !Contains("tr0ub4dor"));
}

TEST_CASE("a cloud model cannot read a card number, or overwrite it with the mark") {
  Web web{Offstage::autonomous};
  web.open("<input aria-label=Card value='4111 1111 1111 1111'>");
  CHECK_THAT(web.offstage.must_run({"call", "read_screen_ax", "--agent", "default"}),
             Contains("⟦redacted⟧") && !Contains("4111"));
  web.refuses("bad_request", {act("fill", "Card", {{"text", "⟦redacted⟧"}})});
  CHECK_THAT(web.offstage.must_run({"call", "read_screen_ax"}), Contains("4111 1111 1111 1111"));
}

}  // namespace offstage::test
