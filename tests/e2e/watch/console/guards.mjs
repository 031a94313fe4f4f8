import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import test from "node:test";
import {
  address,
  call,
  eventually,
  offstage,
  openConsole,
  profile,
  startSite,
  statusOf,
} from "./fixture.mjs";

const { origin, port, searchParams } = new URL(address);
const token = searchParams.get("token");
const withToken = { Authorization: `Bearer ${token}` };
const stopAll = JSON.stringify({ op: "stop", all: true });
const site = await startSite({ "/": "<button>Send</button>" });

async function request(path, headers, body) {
  const [response] = await once(
    http.request(origin + path, { method: body ? "POST" : "GET", headers }).end(body),
    "response",
  );
  return { status: response.statusCode, text: Buffer.concat(await response.toArray()).toString() };
}

test("a request needs the token, the console's own Host and no other Origin", async () => {
  await call("victim", "list_windows");
  assert.equal((await request("/", {})).status, 401);
  assert.equal((await request("/stream/a", {})).status, 401);
  assert.equal((await request("/ask", {}, stopAll)).status, 401);
  assert.equal(
    (await request("/ask", { Authorization: `Bearer ${"0".repeat(token.length)}` }, stopAll)).status,
    401,
  );
  assert.equal((await request("/ask", { ...withToken, Host: `site.example:${port}` }, stopAll)).status, 403);
  assert.equal((await request("/ask", { ...withToken, Origin: site.origin }, stopAll)).status, 403);
  assert.equal((await request("/ask", { ...withToken, Origin: "null" }, stopAll)).status, 403);
  assert.equal((await statusOf("victim")).state, "running");
  assert.equal((await request("/ask", { ...withToken, Origin: origin }, stopAll)).status, 200);
  assert.equal((await statusOf("victim")).state, "stopped");
});

test("bad input gets an error, and an agent's operations are not offered", async () => {
  for (const body of [
    "{",
    "[]",
    "7",
    '{"op":"call","tool":"list_windows"}',
    '{"op":"stop"}',
    '{"op":"hand","inputs":[1]}',
  ])
    assert.equal(JSON.parse((await request("/ask", withToken, body)).text).error.code, "bad_request", body);
});

test("another site's page cannot post to the console, even with the token", async () => {
  await call("bystander", "list_windows");
  const page = await profile.newPage();
  await page.goto(site.origin);
  const target = `${origin}/ask?token=${token}`;
  await page.evaluate(
    ([url, body]) => fetch(url, { method: "POST", mode: "no-cors", body }).catch(() => {}),
    [target, stopAll],
  );
  const answered = page.waitForResponse(target);
  await page.setContent(
    `<form method=post action="${target}" enctype=text/plain><button name='{"op":"stop","all":true,"x":"' value='"}'>Go`,
  );
  await page.getByRole("button").click();
  assert.equal((await answered).status(), 403);
  assert.equal((await statusOf("bystander")).state, "running");
  await page.close();
});

test("the agent's own browser cannot open the console", async () => {
  assert.equal((await call("curious", "open_urls", { urls: [address] })).code, "blocked");
});

test("a console is someone to ask only while it is open", async (t) => {
  await call("asker", "open_urls", { urls: [site.origin] });
  await offstage("config", "set", "policy.preset", "cautious");
  const send = () => call("asker", "perform", { action: "click", name: "Send" });
  assert.equal((await send()).code, "needs_approval");

  const page = await openConsole(t);
  const asked = send();
  await page.getByRole("button", { name: "Reject" }).click();
  assert.equal((await asked).code, "rejected");

  await page.close();
  // Until the daemon has noticed, a request still waits. Each is then turned down, and another made.
  await eventually(async () => {
    let result;
    send().then((answer) => (result = answer));
    while (!result)
      for (const { id } of JSON.parse(await offstage("approvals", "--json")).approvals)
        await offstage("reject", id);
    return result.code === "needs_approval";
  });
});
