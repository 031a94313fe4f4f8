#include "tests/e2e/browser/web.hpp"

namespace offstage::test {

TEST_CASE("words of a long text are selected, and what is typed next takes their place") {
  Web web;
  web.open(R"html(<textarea aria-label=Notes>Dear 😀 Zoë,
the old price holds.</textarea>
    <div contenteditable aria-label=Letter><p>Room 1<br>2 for 1<p>2, 12 nights:<p>the <b>old</b>
      price (net) holds.</div>
    <button onclick="record(document.querySelector('textarea').value); record(document.querySelector('div').innerText.replace(/\s+/g, ' '))">Show</button>)html");
  CHECK_THAT(web.act("select", "Notes", "new price"), StartsWith("error no_element"));
  CHECK_THAT(web.act("select", "Notes", "old"), StartsWith("error ambiguous"));
  web.act("select", "Notes", "old price");
  web.perform({{"action", "type"}, {"text", "offer"}});
  web.act("select", "Letter", "old price (net)");
  web.act("type", "Letter", "offer");
  web.act("select", "Letter", "12");
  web.act("type", "Letter", "3");
  web.click("Show");
  CHECK(web.site.records() ==
        Records{"Dear 😀 Zoë,\nthe offer holds.", "Room 1 2 for 1 2, 3 nights: the offer holds."});
}

TEST_CASE("native fields are filled in and submitted") {
  Web web;
  web.site.serve("/sent", Site::Response{"Thank you"});
  web.open(R"html(<form action=/sent method=post enctype=multipart/form-data>
    <label>Name <input name=name value=old></label><textarea name=notes aria-label=Notes>old</textarea>
    <select name=size aria-label=Size onchange="record(event.isTrusted + this.value)"><option>S<option disabled>M<option>L</select>
    <select name=tags aria-label=Tags multiple onchange="picked.value = [...this.selectedOptions].map((o) => o.text)"><option>a<option>b<option>c</select>
    <input type=hidden id=picked name=picked><input type=date name=day aria-label=Day>
    <input type=range name=level aria-label=Level onchange="record(event.isTrusted + this.value)">
    <label><input type=checkbox name=gift style="display:none">Gift</label><input type=file name=file aria-label=Photo>
    <button>Send</button></form>)html");
  CHECK_THAT(web.act("select", "Size", "XL"), StartsWith("error no_element") && Contains(R"("S", "M", "L")"));
  CHECK_THAT(web.act("fill", "Day", "tomorrow"), StartsWith("error bad_request") && Contains("2030-12-31"));
  for (const auto& [action, name, text] :
       std::vector<std::array<std::string, 3>>{{"fill", "Name", "Zoë"},
                                               {"type", "Name", " 你好😀@"},
                                               {"fill", "Notes", "one\ntwo"},
                                               {"select", "Size", "L"},
                                               {"select", "Size", "S"},
                                               {"select", "Tags", "a\nc"},
                                               {"fill", "Day", "2031-02-03"},
                                               {"fill", "Level", "70"},
                                               {"fill", "Gift", "true"}}) {
    CHECK_THAT(web.act(action, name, text), StartsWith("changed"));
  }
  web.perform({{"action", "upload"},
               {"name", "Photo"},
               {"files", Json::array({web.offstage.write("me.txt", "pixels")})}});
  CHECK_THAT(web.perform({{"action", "shortcut"}, {"name", "Name"}, {"keys", "Enter"}}),
             Contains("Thank you"));
  auto fields = web.site.requests("/sent").at(0).fields;
  fields.erase("tags");
  CHECK(fields == decltype(fields){{"name", "Zoë 你好😀@"},
                                   {"notes", "one\r\ntwo"},
                                   {"size", "S"},
                                   {"picked", "a,c"},
                                   {"day", "2031-02-03"},
                                   {"level", "70"},
                                   {"gift", "on"},
                                   {"file", "me.txt:pixels"}});
  CHECK(web.site.records(3) == Records{"trueL", "trueS", "true70"});
}

TEST_CASE("controls that a page built itself take input") {
  Web web;
  web.open(
      R"html(<div role=combobox aria-label=Fruit tabindex=0 onclick="setTimeout(() => fruits.hidden = false, 80)">none</div>
    <ul id=fruits role=listbox hidden onclick="record(event.target.textContent); this.hidden = true"><li role=option>Fig<li role=option>Pear</ul>
    <div contenteditable aria-label=Editor oninput="record(this.textContent)"><p>old <b>words</b></div>
    <input id=tracked aria-label=Tracked><input id=chooser type=file hidden onchange="record(this.files[0].name)">
    <button onclick="chooser.click()">Attach</button>
    <script>// React ignores an input event if the value was set through this property.
      const real = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value"); let known = "";
      Object.defineProperty(tracked, "value", {get: real.get, set(text) { real.set.call(this, known = text); }});
      tracked.oninput = () => tracked.value !== known && record(tracked.value);</script>)html");
  web.act("select", "Fruit", "Pear");
  web.act("fill", "Editor", "new");
  web.act("fill", "Tracked", "seen");
  web.perform({{"action", "upload"},
               {"name", "Attach"},
               {"files", Json::array({web.offstage.write("cv.txt", "x")})}});
  CHECK(web.site.records(4) == Records{"Pear", "new", "seen", "cv.txt"});
}

TEST_CASE("both kinds of drag and drop land, and the pointer's other verbs too") {
  Web web;
  web.open(
      R"html(<style>div { width: 200px; padding: 20px } #tip { display: none } #help:hover + #tip { display: block }</style>
    <div draggable=true ondragstart="event.dataTransfer.setData('text', 'card')">Card</div><div onmousedown="window.held = true; return false">Knob</div>
    <div ondragover="event.preventDefault()" ondrop="record(event.dataTransfer.getData('text'))" onmouseup="window.held && record('knob')">Bin</div>
    <div ondblclick="record('double')" oncontextmenu="record('menu'); return false">Thing</div><div id=help>Help</div><div id=tip>A tip</div>)html");
  web.perform({{"action", "drag"}, {"name", "Card"}, {"to", {{"name", "Bin"}}}});
  web.perform({{"action", "drag"}, {"name", "Knob"}, {"to", {{"name", "Bin"}}}});
  web.perform({{"action", "double_click"}, {"name", "Thing"}});
  web.perform({{"action", "right_click"}, {"name", "Thing"}});
  CHECK(web.site.records(4) == Records{"card", "knob", "double", "menu"});
  CHECK_THAT(web.perform({{"action", "hover"}, {"name", "Help"}}),
             StartsWith("changed") && Contains("A tip"));
}

TEST_CASE("a target is scrolled to inside nested areas and from under a fixed header") {
  Web web;
  web.open(R"html(<div style="position:fixed;top:0;height:90px;width:100%;background:white">Header</div>
    <div style="height:700px"></div><button onclick="record('under')">Under</button><div style="height:2000px"></div>
    <div style="height:200px;overflow:auto"><div style="height:900px"></div><div style="height:99px;overflow:auto">
    <div style="height:900px"></div><button onclick="record('deep')">Deep</button></div></div>)html");
  CHECK_THAT(web.text_of("scroll", {{"direction", "down"}, {"pages", 1.1}}), StartsWith("changed"));
  web.click("Under");
  web.click("Deep");
  CHECK(web.site.records(2) == Records{"under", "deep"});
}

TEST_CASE("a control under a banner is not actionable, and the banner is named") {
  Web web;
  web.open(R"html(<button onclick="record('bought')">Buy</button>
    <div style="position:fixed;inset:0"><p>We use cookies</p><button onclick="this.parentNode.remove()">Fine</button></div>)html");
  CHECK_THAT(web.click("Buy"), StartsWith("error not_actionable") && Contains("We use cookies"));
  CHECK(web.site.records().empty());
}

TEST_CASE("a box that opens while the page loads is shown, and every kind of box can be answered") {
  Web web;
  CHECK_THAT(
      web.open(R"html(<script>alert("Hello")</script><button onclick="record(confirm('Sure?'))">Ask</button>
    <button onclick="record(prompt('Who?')); onbeforeunload = (event) => event.preventDefault()">Name</button>)html"),
      Contains("dialog \"Hello\""));
  CHECK_THAT(web.click("OK"), Contains("Ask"));
  CHECK_THAT(web.click("Ask"), Contains("Sure?"));
  web.click("Cancel");
  web.click("Name");
  web.perform({{"action", "fill"}, {"role", "textbox"}, {"text", "Ada"}});
  web.click("OK");
  CHECK(web.site.records(2) == Records{"false", "Ada"});
  const Json leave{{"action", "navigate"}, {"text", web.page("/next", "Elsewhere")}};
  CHECK_THAT(web.perform(leave), Contains("Leave this page?"));
  CHECK_THAT(web.click("Cancel"), Contains("Ask"));
  CHECK(web.site.requests("/next").empty());
  web.perform(leave);
  CHECK_THAT(web.click("OK"), Contains("Elsewhere"));
}

TEST_CASE("a result that comes late is in the click's own result") {
  using namespace std::chrono_literals;
  Web web;
  web.site.serve("/slow", Site::Response{.body = "Saved", .delay = 300ms});
  web.site.serve("/poll", Site::Response{.body = "same"});
  web.site.serve("/never", Site::Response{.delay = 10min});
  web.open(R"html(<p id=out></p>
    <button onclick="out.textContent = 'Wait'; fetch('/slow').then((r) => r.text()).then((text) => out.textContent = text)">Fetch</button>
    <button onclick="out.textContent = 'Wait'; setTimeout(() => out.textContent = 'Timed', 400)">Timer</button>
    <button onclick="out.textContent = 'Wait'; out.animate({width: ['0px', '99px']}, 400).onfinish = () => out.textContent = 'Moved'">Animate</button>
    <button onclick="out.textContent = 'Listening'; new EventSource('/never'); setInterval(() => fetch('/poll'), 50)">Stream</button>
    <button onclick="fetch('/missing'); undefinedFunction()">Break</button>)html");
  CHECK_THAT(web.click("Fetch"), Contains("Saved"));
  CHECK_THAT(web.click("Timer"), Contains("Timed"));
  CHECK_THAT(web.click("Animate"), Contains("Moved"));
  CHECK_THAT(web.click("Stream"), Contains("Listening"));
  CHECK_THAT(web.click("Break"), Contains("undefinedFunction is not defined") && Contains("404 GET"));
}

TEST_CASE("a click that does nothing is unchanged although a clock ticks") {
  Web web;
  web.open(
      "<p id=clock>0</p><button>Idle</button><script>setInterval(() => clock.textContent = Date.now(), "
      "100)</script>");
  CHECK_THAT(web.click("Idle"), StartsWith("unchanged"));
}

TEST_CASE("a page that never answers can still be read about and closed") {
  using namespace std::chrono_literals;
  Web web;
  web.site.serve("/never", Site::Response{.delay = 10min});
  web.open("<a href=/never>Slow</a>");
  CHECK_THAT(web.click("Slow"), Contains("Waiting for an answer"));
  CHECK_THAT(web.perform({{"action", "close"}}), StartsWith("changed"));
}

TEST_CASE("a link clicked with Ctrl and a pop-up that a script writes are tabs of the session") {
  Web web;
  web.page("/other", "Over here");
  web.open(
      R"html(<a href=/other>Away</a><button onclick="window.open().document.write('<p>Written</p>')">Pop</button>)html");
  CHECK_THAT(web.click("Pop"), Contains("Written"));
  web.perform({{"action", "close"}});
  CHECK_THAT(web.perform({{"action", "click"}, {"name", "Away"}, {"keys", "ctrl"}}), Contains("Over here"));
}

TEST_CASE("a tab that a page opens is a window of the session, and can be resized, pictured and closed") {
  Web web;
  web.page("/other",
           "<title>Other</title>Over here<script>onresize = () => innerWidth == 390 && "
           "record(innerHeight)</script>");
  web.open("<a href=/other target=_blank>Away</a>");
  CHECK_THAT(web.click("Away"), Contains("Over here"));
  web.perform({{"action", "resize"}, {"text", "390x844"}});
  CHECK(web.site.records(1).at(0) == "844");
  CHECK_THAT(web.text_of("screenshot", {{"marks", true}}), Contains("390x844"));
  CHECK(web.offstage.must_call("list_windows")["windows"].size() == 2);
  CHECK_THAT(web.perform({{"action", "close"}}), StartsWith("changed"));
  CHECK(web.offstage.must_call("list_windows")["windows"].size() == 1);
}

}  // namespace offstage::test
