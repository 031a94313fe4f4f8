// What the console's suites share. They run with a daemon's variables, and take the `offstage` program's path.

import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import http from "node:http";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

const patienceMs = 60_000;

export const offstage = (...words) =>
  new Promise((resolve) => execFile(process.argv[2], words, (_failure, out) => resolve(out.trim())));
export const offstageJson = async (...words) => JSON.parse(await offstage(...words, "--json"));
export const call = (session, tool, fields = {}) =>
  offstageJson("call", tool, JSON.stringify(fields), "--session", session);
export const statusOf = async (name) =>
  (await offstageJson("status")).sessions.findLast((one) => one.name === name);

export async function eventually(condition) {
  for (const end = Date.now() + patienceMs; !(await condition()); await sleep(50))
    if (Date.now() > end) throw new Error(`never held: ${condition}`);
}

/** A loopback site. `pages` gives the answer for each path; `posts` collects what is posted. */
export async function startSite(pages) {
  const posts = [];
  const server = http.createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    if (request.method === "POST") posts.push(body);
    const page = pages[request.url.split("?")[0]] ?? "";
    const answer = typeof page === "function" ? await page(body) : page;
    response.setHeader(
      "Content-Type",
      typeof answer === "string" ? "text/html; charset=utf-8" : "application/json",
    );
    response.end(typeof answer === "string" ? answer : JSON.stringify(answer));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { origin: `http://127.0.0.1:${server.address().port}`, posts };
}

const executablePath = execFileSync("sh", ["-c", "command -v chromium-headless-shell"]).toString().trim();
const browser = await chromium.launch({ executablePath });
/** One profile, so its pages share the six connections to a host. */
export const profile = await browser.newContext({ viewport: { width: 1440, height: 900 } });
profile.setDefaultTimeout(patienceMs);
export const address = await offstage("console", "--print");

const faults = [];
profile.on("weberror", (fault) => faults.push(fault.error()));
after(async () => {
  await browser.close();
  if (faults.length > 0) throw faults[0];
});

/** A console that is closed, with every session, when the test ends. */
export async function openConsole(test, session) {
  const page = await profile.newPage();
  test.after(async () => {
    await page.close();
    await offstage("stop", "--all");
    for (const { id } of (await offstageJson("status")).sessions) await offstage("dismiss", id);
  });
  await page.goto(session ? `${address}#session/${(await statusOf(session)).id}` : address);
  await page.getByText("Connected").waitFor();
  return page;
}

export const press = (within, name) => within.getByRole("button", { name, exact: true }).click();

/** Waits until a live view's middle is red, green or blue. */
export const showsColour = (canvas, name) =>
  eventually(async () => {
    const channels = await canvas.evaluate((view) =>
      view.width > 0
        ? [...view.getContext("2d").getImageData(view.width / 2, view.height / 2, 1, 1).data]
        : [],
    );
    return ["red", "green", "blue"].every((one, index) => channels[index] > 200 === (one === name));
  });
