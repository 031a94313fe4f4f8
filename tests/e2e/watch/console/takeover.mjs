import assert from "node:assert/strict";
import { readFile, readdir, writeFile } from "node:fs/promises";
import path from "node:path";
import test from "node:test";
import { call, eventually, openConsole, press, showsColour, startSite, statusOf } from "./fixture.mjs";

const user = "ada-by-hand";
const password = "Tr0ub4dor&é 3";
const report = (value) => `fetch('/log', {method:'POST', body:${value}})`;
const site = await startSite({
  "/": `<body style="background:#f00"><form method=post action=/home>
    <input name=user aria-label=User oninput="console.log(this.value); fetch('/seen?' + this.value)">
    <input name=password type=password aria-label=Password><button>Sign in</button></form>`,
  "/home": `<title>Home</title><body style="background:#0f0;height:3000px" onscroll="${report("'scrolled'")}">
    <select aria-label=Size onchange="${report("this.value")}"><option>Small<option>Large</select>
    <button onclick="${report("prompt('Your name?')")}">Ask</button>
    <input type=file aria-label=File onchange="${report("this.files[0].name")}">
    <a href=/other target=_blank>Other</a>`,
  "/other": `<title>Other</title><body style="background:#00f">`,
});

/** Where a point of the window lies in the console, for a window whose frames are not scaled. */
async function clickAt(page, x, y) {
  const view = page.getByRole("img", { name: "Live view" });
  const box = await view.boundingBox();
  const [width, height] = await view.evaluate((canvas) => [canvas.width, canvas.height]);
  const scale = Math.min(1, box.width / width, box.height / height);
  await page.mouse.click(
    box.x + box.width / 2 + (x - width / 2) * scale,
    box.y + box.height / 2 + (y - height / 2) * scale,
  );
}

async function spotsOf(session) {
  const { nodes } = await call(session, "read_screen_ax");
  return Object.fromEntries(
    nodes.reverse().map(({ name, box: [x, y, , height] }) => [name, [x + 12, y + height / 2]]),
  );
}

async function takeOver(page) {
  await press(page, "Take over");
  await page.getByLabel("The session's window").waitFor();
}

async function release(page) {
  await press(page, "Release");
  await page.getByRole("button", { name: "Take over" }).waitFor();
}

async function allThatIsKept() {
  const entries = await readdir(process.env.OFFSTAGE_HOME, { recursive: true, withFileTypes: true });
  const files = entries
    .filter((entry) => entry.isFile())
    .map((entry) => path.join(entry.parentPath ?? entry.path, entry.name));
  return (await Promise.all(files.map((file) => readFile(file, "utf8").catch(() => "")))).join();
}

test("a person logs in by hand in a tab, unrecorded, and answers what its frames omit", async (t) => {
  await call("bank", "open_urls", { urls: [site.origin] });
  let spots = await spotsOf("bank");
  const page = await openConsole(t, "bank");
  const view = page.getByRole("img", { name: "Live view" });
  await showsColour(view, "red");
  const waiting = call("bank", "wait", { text: "never", seconds: 60 });
  await eventually(async () => (await statusOf("bank")).status.startsWith("wait for"));
  await takeOver(page);
  assert.equal((await waiting).code, "taken_over");
  assert.equal((await call("bank", "screenshot")).code, "taken_over");

  await clickAt(page, ...spots.User);
  await page.keyboard.type(`${user}x`);
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Tab");
  await page.keyboard.type(password);
  await page.keyboard.press("Enter");
  await showsColour(view, "green");
  assert.deepEqual(Object.fromEntries(new URLSearchParams(site.posts[0])), { user, password });
  await release(page);

  assert.equal((await call("bank", "perform", { action: "hover", name: "Ask" })).code, "taken_over");
  spots = await spotsOf("bank");
  assert.notEqual((await call("bank", "perform", { action: "hover", name: "Ask" })).outcome, "error");
  const evidence = [
    await call("bank", "evidence", { kind: "network" }),
    await call("bank", "evidence", { kind: "console" }),
  ];
  const kept = JSON.stringify(evidence) + (await allThatIsKept());
  assert.match(kept, /the person took control/);
  assert.doesNotMatch(kept, /ada-by|Tr0ub/);

  await takeOver(page);
  await clickAt(page, ...spots.Size);
  await page.getByLabel("Options").selectOption({ label: "Large" });
  await press(page, "OK");
  await eventually(() => site.posts.includes("Large"));
  await page.getByRole("dialog").waitFor({ state: "detached" });

  await clickAt(page, ...spots.Ask);
  await page.getByRole("dialog").getByText("Your name?").waitFor();
  await page.getByLabel("Answer").fill("Grace");
  await press(page, "OK");
  await eventually(() => site.posts.includes("Grace"));
  await page.getByRole("dialog").waitFor({ state: "detached" });

  await writeFile("receipt.txt", "");
  await clickAt(page, ...spots.File);
  await page.getByLabel("Files").fill(path.resolve("receipt.txt"));
  await press(page, "OK");
  await eventually(() => site.posts.includes("receipt.txt"));
  await page.getByRole("dialog").waitFor({ state: "detached" });

  await clickAt(page, ...spots.Other);
  await showsColour(view, "blue");
  await page.getByLabel("Tab", { exact: true }).selectOption({ label: "Home" });
  await showsColour(view, "green");
  await page.mouse.wheel(0, 300);
  await eventually(() => site.posts.includes("scrolled"));

  await page.getByLabel("Address").fill("file:///nothing");
  await page.keyboard.press("Enter");
  await page.getByRole("alert").getByText("only http").waitFor();
  await page.getByLabel("Address").fill(`${site.origin}/other`);
  await page.keyboard.press("Enter");
  await showsColour(view, "blue");
  await page.getByLabel("Address").fill(site.origin);
  await page.keyboard.press("Enter");
  await showsColour(view, "red");
  await press(page, "Back");
  await showsColour(view, "blue");

  await page.keyboard.press("F8");
  await page.keyboard.press("Enter");
  await eventually(async () => (await statusOf("bank")).state === "running");
});

test("a person's keys and clicks reach a private desktop, in order", async (t) => {
  const text = "The quick brown fox, née Reynard, jumps over 13 lazy dogs!";
  await writeFile("note.txt", "");
  await call("editor", "open_app", { app: "mousepad", files: ["note.txt"] });
  const page = await openConsole(t, "editor");
  await takeOver(page);
  await eventually(() =>
    page.getByRole("img", { name: "Live view" }).evaluate((view) => view.width === 1024),
  );
  await page.keyboard.type(text);
  // A click in the empty page below puts the caret back at the end.
  await page.keyboard.press("Home");
  await clickAt(page, 512, 400);
  await page.keyboard.type("?");
  await page.keyboard.press("Control+s");
  await eventually(async () => (await readFile("note.txt", "utf8")).length > text.length);
  assert.equal(await readFile("note.txt", "utf8"), `${text}?`);
  await release(page);
  assert.doesNotMatch(await allThatIsKept(), /Reynard/);
});
