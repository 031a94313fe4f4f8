import assert from "node:assert/strict";
import test from "node:test";
import {
  call,
  eventually,
  offstage,
  offstageJson,
  openConsole,
  press,
  showsColour,
  startSite,
  statusOf,
} from "./fixture.mjs";

const markup = "<img src=x onerror=alert(1)>";
let answerModel;
const site = await startSite({
  "/": `<title>${markup}</title><body style="background:#f00">
    <button onclick="document.body.style.background='#00f'; fetch('/', {method:'POST', body:'sent'})">Send</button>
    <button>&lt;b&gt;Bold&lt;/b&gt;</button>`,
  "/moving": `<body style="background:#0f0"><p id=n></p><script>setInterval(() => n.textContent++, 500)</script>
    <button onclick="fetch('/', {method:'POST', body:'sent'})">Send</button>`,
  "/form": "<input aria-label=Note>",
  "/tour": `<body style="background:#f00"><button onclick="location.search = 1">Go</button><script>
    const stop = Number(location.search.slice(1));
    if (stop === 30) document.body.style.background = "#0f0";
    else if (stop) (function paint(frames) {
      document.body.append(frames);
      requestAnimationFrame(() => (frames ? paint(frames - 1) : (location.search = stop + 1)));
    })(stop % 7);
    </script>`,
  "/v1/chat/completions": () => new Promise((resolve) => (answerModel = resolve)),
});
const send = { action: "click", name: "Send" };

test.beforeEach(async () => {
  site.posts.length = 0;
  await offstage("config", "set", "policy.preset", "autonomous");
});

test("a person watches, rejects, approves and stops", async (t) => {
  const page = await openConsole(t);
  await call("shop", "open_urls", { urls: [site.origin] });
  const tile = page.getByRole("article", { name: "shop" });
  await showsColour(tile.locator("canvas"), "red");
  await tile.getByText(markup).waitFor();
  await tile.getByRole("link").press("Enter");
  await page.getByRole("list", { name: "Interactive elements" }).getByText("<b>Bold</b>").waitFor();
  assert.equal(await page.locator("main img, .strip b").count(), 0);

  await offstage("config", "set", "policy.preset", "balanced");
  const refused = call("shop", "perform", send);
  await page.getByLabel("Reason").fill("not today");
  await page.getByLabel("Reason").press("Enter");
  assert.match((await refused).text, /^error rejected.*not today/);
  assert.deepEqual(site.posts, []);

  // Whether Approve is enabled at the very moment that it appears.
  const armedAtOnce = page.locator("#approvals").evaluate((list) => {
    const { MutationObserver } = list.ownerDocument.defaultView;
    return new Promise((resolve) => {
      const look = () => list.querySelector(".primary") && resolve(!list.querySelector(".primary").disabled);
      new MutationObserver(look).observe(list, { childList: true });
    });
  });
  await page.getByRole("article", { name: "Approval needed" }).waitFor({ state: "detached" });
  const approved = call("shop", "perform", send);
  assert.equal(await armedAtOnce, false);
  await press(page, "Approve");
  await approved;
  await eventually(() => site.posts.length === 1);
  await showsColour(page.getByRole("img", { name: "Live view" }), "blue");
  await page.getByRole("list", { name: "Feed" }).getByText("approved by the person").waitFor();
  await press(page, "Network");
  await page.getByRole("list", { name: "Evidence" }).getByText("POST").first().waitFor();

  await page.getByRole("switch", { name: "Autopilot" }).click();
  await page.getByRole("dialog").getByText(new URL(site.origin).host).waitFor();
  assert.equal((await statusOf("shop")).autopilot, false);
  await press(page, "Switch on");
  await eventually(async () => (await statusOf("shop")).autopilot);

  await press(page, "Stop");
  await page.getByText("Stopped", { exact: true }).waitFor();
  assert.equal((await call("shop", "perform", send)).code, "stopped");
});

test("an approval lasts for the session, or for every session", async (t) => {
  const page = await openConsole(t);
  for (const name of ["one", "two", "three"])
    await call(name, "open_urls", { urls: [`${site.origin}/form`] });
  await offstage("config", "set", "policy.preset", "balanced");
  const fill = (name, text) => call(name, "perform", { action: "fill", name: "Note", text });
  const allow = async (name, choice) => {
    const asked = fill(name, "asked");
    await press(page, choice);
    await asked;
    await page.getByRole("article", { name: "Approval needed" }).waitFor({ state: "detached" });
  };
  await allow("one", "Allow for session");
  assert.equal((await fill("one", "unasked")).outcome, "changed");
  await allow("two", "Always allow");
  assert.equal((await fill("three", "unasked")).outcome, "changed");
  const { approvals: standing } = await offstageJson("approvals", "--standing");
  assert.deepEqual(standing.map((one) => one.for).sort(), ["always", "session"]);
  for (const { id } of standing) await offstage("reject", id);
});

test("the view opens as picture-in-picture, which closes for an approval", async (t) => {
  await call("shop", "open_urls", { urls: [site.origin] });
  const page = await openConsole(t, "shop");
  await showsColour(page.getByRole("img", { name: "Live view" }), "red");
  const poppedWidth = () => page.evaluate("document.pictureInPictureElement?.videoWidth");
  await press(page, "Picture-in-picture");
  await eventually(poppedWidth);

  await offstage("config", "set", "policy.preset", "balanced");
  const refused = call("shop", "perform", send);
  await eventually(async () => !(await poppedWidth()));
  await press(page, "Reject");
  assert.equal((await refused).code, "rejected");
});

test("the view keeps up with a tab that goes quickly from page to page", async (t) => {
  await call("tour", "open_urls", { urls: [`${site.origin}/tour`] });
  const page = await openConsole(t, "tour");
  await call("tour", "perform", { action: "click", name: "Go" });
  await showsColour(page.getByRole("img", { name: "Live view" }), "green");
});

test("Stop and Approve work with six tiles in each of three consoles", async (t) => {
  const pages = [await openConsole(t), await openConsole(t), await openConsole(t)];
  const names = ["a1", "a2", "a3", "a4", "a5", "a6"];
  for (const name of names) await call(name, "open_urls", { urls: [`${site.origin}/moving`] });
  for (const page of pages)
    for (const name of names)
      await showsColour(page.getByRole("article", { name, exact: true }).locator("canvas"), "green");

  await offstage("config", "set", "policy.preset", "balanced");
  const approved = call("a1", "perform", send);
  await press(pages[2], "Approve");
  await approved;
  await eventually(() => site.posts.length === 1);
  await press(pages[0].getByRole("article", { name: "a6", exact: true }), "Stop");
  await eventually(async () => (await statusOf("a6")).state === "stopped");
});

test("the page recovers by itself from a restart, and past feeds stay readable", async (t) => {
  const page = await openConsole(t);
  await call("before", "open_urls", { urls: [site.origin] });
  await offstage("shutdown", "--force");
  await page.getByText("Reconnecting").waitFor();
  await call("after", "open_urls", { urls: [site.origin] });
  await showsColour(page.getByRole("article", { name: "after" }).locator("canvas"), "red");
  assert.equal(await page.getByRole("article").count(), 1);

  await page.getByRole("link", { name: "History" }).click();
  await page.getByRole("link", { name: "before" }).click();
  await page.getByRole("list", { name: "Feed" }).getByText(site.origin).first().waitFor();
});

test("settings are changed, and a task is started that outlasts the page", async (t) => {
  const page = await openConsole(t);
  await page.getByLabel("Goal").fill("Tidy up");
  await press(page, "Start task");
  await page.getByRole("alert").getByText("model").waitFor();

  await page.getByRole("link", { name: "Settings" }).click();
  await page.getByRole("switch", { name: "Screen recording" }).check();
  await page.getByRole("region", { name: "Doctor" }).getByText("agents may see the pixels").waitFor();
  assert.equal(await offstage("config", "get", "permissions.screen_recording"), "true");
  await page.getByLabel("Sessions at once").fill("many");
  await page.keyboard.press("Enter");
  await page.getByRole("alert").getByText("limits.sessions").waitFor();

  await offstage("config", "set", "model.url", `${site.origin}/v1`);
  await offstage("config", "set", "model.name", "mock");
  await page.getByRole("link", { name: "Sessions" }).click();
  await page.getByLabel("Goal").fill("Tidy up");
  await press(page, "Start task");
  await page.getByRole("article", { name: "Tidy up" }).waitFor();
  await eventually(() => answerModel);
  await page.reload();
  await page.getByRole("article", { name: "Tidy up" }).getByText("Running").waitFor();
});
