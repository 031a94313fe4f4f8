#include <set>

#include "messages/text/text.hpp"
#include "platform/browser/browser.hpp"
#include "platform/browser/chromium.hpp"
#include "platform/posix/environment.hpp"
#include "tests/e2e/browser/web.hpp"
#include "tests/support/display.hpp"

namespace offstage::test {

using namespace std::chrono_literals;

TEST_CASE("a view holds what is in sight, through shadow roots, and nothing hidden") {
  Web web;
  const std::string view = web.open(R"html(<title>Shop</title>
    <div id=plain>Only a div</div><div id=closed></div><div id=host><b>Slotted</b></div>
    <p hidden>secret one<p style="visibility:hidden">secret two<p style="opacity:0">secret three
    <div style="height:0;overflow:hidden">secret four</div><details><summary>More</summary>secret five</details>
    <i aria-hidden=true class=bin onclick="record('icon')" style="padding:9px">x</i><div onclick=""><button>Wrapped</button></div>
    <table><tr><td>Ann<td>31</table><div style="height:3000px"></div><p>Far below</p>
    <footer>Foot<div><div style="position:fixed;top:0;right:0">Pinned</div></div></footer>
    <script>plain.addEventListener("click", () => record("div"));
      document.getElementById("closed").attachShadow({mode: "closed"}).innerHTML = `<button onclick="record('closed')">Inside</button>`;
      host.attachShadow({mode: "open"}).innerHTML = "<button><slot></slot></button>";
      window.getComputedStyle = Element.prototype.getBoundingClientRect = JSON.stringify = null;</script>)html");
  CHECK_THAT(view, Contains("\"Shop\"") && Contains(web.site.url()) && Contains("clickable") &&
                       Contains("button \"Slotted\"") && Contains(R"("Ann" | "31")") && Contains("Pinned") &&
                       !Contains("secret") && !Contains("Far below"));
  CHECK_THAT(web.text_of("read_screen_ax", {{"all", true}}), Contains("Far below") && !Contains("secret"));
  CHECK_THAT(web.text_of("read_screen_ax", {{"find", "far"}}), Contains("Far below"));
  CHECK_THAT(view, Contains("=\".bin\" clickable") && Contains("\nbutton \"Wrapped\""));
  web.click("Only a div");
  web.click("Inside");
  CHECK(web.site.records(2) == Records{"div", "closed"});
}

TEST_CASE("half a surrogate pair in a page's words breaks no result") {
  Web web;
  CHECK_THAT(
      web.open(
          R"html(<p id=out></p><script>console.log(document.title = out.textContent = "a\ud83d 😀b")</script>)html"),
      Contains("a\uFFFD 😀b"));
  CHECK_THAT(web.text_of("evidence", {{"kind", "console"}}), Contains("😀b"));
}

TEST_CASE("a page that is read before it has loaded says so") {
  Web web;
  web.site.serve("/never.js", Site::Response{.delay = 10min});
  CHECK_THAT(web.open("<p>First</p><script src=/never.js></script><p>Last"),
             Contains("First") && Contains("still loading"));
}

TEST_CASE("a ref from a list that was rebuilt is stale, and nobody else is deleted") {
  const std::string removal = GENERATE("list.firstChild.remove()", "draw(['Bob', 'Cy'])",
                                       // As a framework that keys rows by their index does it.
                                       "list.children[0].firstChild.data = 'Bob'; "
                                       "list.children[1].firstChild.data = 'Cy'; list.lastChild.remove()");
  Web web;
  web.open(R"html(<ul id=list></ul><button onclick=")html" + removal + R"html(">Refresh</button><script>
    const draw = (names) => list.innerHTML = names.map((name) =>
      `<li>${name}<button onclick="record(this.parentNode.firstChild.data)">Delete</button></li>`).join("");
    draw(["Ann", "Bob", "Cy"])</script>)html");
  const std::string ann = web.ref_of("Delete");
  web.click("Refresh");
  CHECK_THAT(web.perform({{"action", "click"}, {"ref", ann}}), StartsWith("error stale_ref"));
  web.perform({{"action", "click"}, {"name", "Delete"}, {"within", "Cy"}});
  CHECK(web.site.records(1) == Records{"Cy"});
}

TEST_CASE("a ref from the page before a navigation is stale") {
  Web web;
  const std::string button = "<button onclick='record(1)'>Go</button>";
  web.open(button);
  const std::string ref = web.ref_of("Go");
  CHECK_THAT(web.perform({{"action", "navigate"}, {"text", web.page("/b", button + "Second")}}),
             Contains("Second"));
  CHECK_THAT(web.perform({{"action", "click"}, {"ref", ref}}), StartsWith("error stale_ref"));
  CHECK_THAT(web.perform({{"action", "navigate"}, {"text", "back"}}), StartsWith("changed"));
  CHECK_THAT(web.text_of("read_screen_ax"), !Contains("Second"));
  CHECK(web.site.records().empty());
}

TEST_CASE("a control in a frame from another origin is read and clicked, and the gate sees that origin") {
  Web web;
  web.page("/frame", "<button onclick='record(event.isTrusted); this.textContent = `Sent`'>Pay</button>");
  const std::string frame = web.site.url("/frame", "localhost");
  web.open("<div style='height:2000px'></div><iframe style='margin:70px' src='" + frame + "'></iframe>");
  web.offstage.must_run({"config", "set", "policy.preset", "cautious"});
  const auto watcher = web.offstage.start({"approvals", "--watch", "--json"});
  REQUIRE(eventually([&] { return !watcher.so_far().err.empty(); }));
  auto call = web.offstage.start({"call", "perform", R"({"action": "click", "name": "Pay"})"});
  const Json request = web.offstage.await_approval();
  CHECK(request["url"] == frame);
  web.offstage.must_run({"approve", request["id"]});
  CHECK_THAT(call.finish().out, Contains("Sent"));
  CHECK(web.site.records(1) == Records{"true"});
}

TEST_CASE(
    "names and roles on a large real page agree with the browser's own tree, and its first view is small") {
  Web web;
  web.site.serve_folder("/docs", "/usr/share/doc/python3-doc/html");
  const std::string url = web.site.url("/docs/library/stdtypes.html");
  const std::size_t first_view = web.visit(url)["text"].get<std::string>().size();
  CHECK(first_view < 8000);

  const std::set<std::string> interactive{"link",     "button",   "textbox", "searchbox",
                                          "checkbox", "combobox", "radio"};
  std::multiset<std::pair<std::string, std::string>> ours;
  const auto folder = must(posix::TempFolder::make("oracle"));
  const posix::Backend backend{std::make_shared<posix::Spawner>(), nullptr, {.state = folder.path()}};
  const auto deadline = Deadline::after(5min);
  const auto surface = browser::make_browser_surface(backend);
  const auto defaults = [] { return Result<SharedSettings>{std::make_shared<const Settings>()}; };
  const Handles port =
      must(surface->attach({{"s"}, "default", posix::current_environment(), defaults}, deadline));
  const WindowId window =
      must(port.input->send(Route::devtools, {{Verb::open_url, url}}, {}, deadline)).opened.value();
  const auto has_loaded = [&] {
    return must(port.reader->read(window, {}, deadline)).elements.back().name != "The page is still loading";
  };
  REQUIRE(eventually(has_loaded, 120s));
  const Tree whole = must(port.reader->read(window, {Extent::everything}, deadline));
  for (const Element& element : whole.elements) {
    if (const std::string role{name_of(element.role)}; interactive.contains(role))
      ours.emplace(role, element.name);
  }

  const auto oracle = must(browser::Chromium::start(backend, {posix::current_environment()}, deadline));
  const auto call = [&](const browser::Command& command) {
    return must(oracle->connection()->call(command, deadline));
  };
  const Json tab = call({"Target.createTarget", {{"url", "about:blank"}}});
  call({"Target.setAutoAttach",
        {{"autoAttach", false}, {"waitForDebuggerOnStart", false}, {"flatten", true}}});
  const std::string channel =
      call({"Target.attachToTarget", {{"targetId", tab["targetId"]}, {"flatten", true}}})["sessionId"];
  call({"Emulation.setDeviceMetricsOverride",
        {{"width", 1280}, {"height", 720}, {"deviceScaleFactor", 1}, {"mobile", false}},
        channel});
  call({"Page.navigate", {{"url", url}}, channel});
  call({"Runtime.evaluate",
        {{"expression", "document.readyState == 'complete' || new Promise((loaded) => onload = loaded)"},
         {"awaitPromise", true}},
        channel});
  const Json tree = call({"Accessibility.getFullAXTree", Json::object(), channel});
  const std::size_t read_by_us = ours.size();
  std::size_t total = 0;
  std::size_t agreed = 0;
  for (const Json& node : tree["nodes"]) {
    std::string role = browser::text_at(node, "role", "value");
    if (role == "doc-noteref" || role == "doc-backlink") role = "link";
    if (browser::flag_at(node, "ignored") || !interactive.contains(role)) continue;
    ++total;
    const std::string name{trim(browser::text_at(node, "name", "value"))};
    if (const auto found = ours.find({role, name}); found != ours.end()) {
      ours.erase(found);
      ++agreed;
    } else {
      UNSCOPED_INFO("missing: " << role << " " << name);
    }
  }
  CAPTURE(first_view, total, agreed, read_by_us);
  CHECK(total > 500);
  CHECK(agreed * 100 >= std::max(total, read_by_us) * 99);
}

}  // namespace offstage::test
