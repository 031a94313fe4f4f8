#include <atomic>

#include "tests/e2e/browser/web.hpp"

namespace offstage::test {
namespace {

/// A script that writes `item` for each `number` below `count`.
std::string repeated(int count, const std::string& item) {
  return fmt::format("<script>for (let number = 0; number < {}; number++) document.write(`{}`)</script>",
                     count, item);
}

}  // namespace

TEST_CASE("a later page of a long read shows what has changed since the first") {
  const std::string change =
      GENERATE("field.value = 'Fresh'", "note.textContent = 'Fresh'",
               "host.shadowRoot.firstChild.value = 'Fresh'", "frames[0].document.body.append('Fresh')",
               "document.styleSheets[0].insertRule('#veiled {visibility: visible}')");
  CAPTURE(change);
  std::atomic<bool> go = false;
  Web web;
  web.site.serve("/go", [&go](const Site::Request&) { return Site::Response{go ? "yes" : ""}; });
  web.open(
      "<style>b {visibility: hidden}</style>" + repeated(250, "<p>This is paragraph ${number} of many</p>") +
      R"(<input id=field><p id=note>Old</p><b id=veiled>Fresh</b><div id=host></div><iframe srcdoc=Inner></iframe>
    <script>host.attachShadow({mode: "open"}).innerHTML = "<input>";
      const poll = async () => { if (!await (await fetch("/go")).text()) return setTimeout(poll, 600); )" +
      change + "; record('done') }; poll()</script>");
  const Json second{{"all", true}, {"page", 2}};
  CHECK_THAT(web.text_of("read_screen_ax", second), Contains("Page 2 of 2") && !Contains("Fresh"));
  web.text_of("read_screen_ax", {{"all", true}});
  go = true;
  REQUIRE(web.site.records(1) == Records{"done"});
  CHECK_THAT(web.text_of("read_screen_ax", second), Contains("Fresh"));
}

TEST_CASE("a name is found in a large page wherever its words come from") {
  Web web;
  web.open(
      "<style>#drawn::before {content: 'Drawn'}</style><body onclick='record(event.composedPath().find((at) "
      "=> at.id).id)'>" +
      repeated(700, "<li><span>Item ${number}</span><button id=d${number}>Delete</button></li>") +
      R"(<div><button id=spelt><b>Spe</b>lt</button></div><div><button id=stated aria-label=Stated></button></div>
    <div><button id=labelled>x</button></div><div><label for=labelled>Labelled</label></div>
    <div><button id=drawn></button></div><div id=host></div>
    <script>host.attachShadow({mode: "open"}).innerHTML = "<button id=shadowed>Shadowed</button>"</script>)");
  for (const char* name : {"Spelt", "Stated", "Labelled", "Drawn", "Shadowed"}) web.click(name);
  web.perform({{"action", "click"}, {"name", "Delete"}, {"within", "Item 651"}});
  CHECK(web.site.records(6) == Records{"spelt", "stated", "labelled", "drawn", "shadowed", "d651"});
  CHECK_THAT(web.click("Delete"), StartsWith("error ambiguous") && Contains("and 688 more"));
}

TEST_CASE("the view of a very long list holds what shows, as the list changes") {
  Web web;
  const std::string first = web.open(
      R"html(<style>li {height: 30px} .pinned {position: fixed; top: 0; right: 0}</style>
    <nav class=pinned style="top: 99px"><button onclick="list.children[900].firstChild.className = 'pinned'">Pin</button>
      <button onclick="list.insertBefore(list.lastElementChild, list.children[3])">Raise</button></nav><ul id=list>)html" +
      repeated(1000, "<li><b class=${number == 700 ? 'pinned' : 'plain'}>Line ${number}.</b></li>") +
      "</ul>");
  CHECK_THAT(first,
             Contains("Line 0.") && Contains("Line 700.") && !Contains("Line 60.") && Contains("more below"));
  CHECK_THAT(web.click("Raise"), Contains("Line 999."));
  web.click("Pin");
  web.text_of("scroll", {{"direction", "down"}, {"pages", 10}});
  CHECK_THAT(web.text_of("read_screen_ax"), Contains("Line 210.") && Contains("Line 700.") &&
                                                Contains("Line 898.") && !Contains("Line 0.") &&
                                                Contains("more above, more below"));
}

TEST_CASE("a number that a click itself changes is its effect, even if it also ticks") {
  Web web;
  web.open(R"html(<p>Time: <span id=clock>0</span></p>
    <button onclick="clock.textContent = time += 1000">Advance</button>
    <button onclick="clock.textContent = time">Redraw</button>
    <script>let time = 0; setInterval(() => clock.textContent = ++time, 50)</script>)html");
  CHECK_THAT(web.click("Advance"), StartsWith("changed"));
  CHECK_THAT(web.click("Redraw"), StartsWith("unchanged"));
}

}  // namespace offstage::test
