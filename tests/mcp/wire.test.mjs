import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";

import { eventually, program, startOffstage } from "./fixture.mjs";

const version = "2026-07-28";
const envelope = (capabilities = {}, asked = version) => ({
  "io.modelcontextprotocol/protocolVersion": asked,
  "io.modelcontextprotocol/clientCapabilities": capabilities,
});

async function overHttp(t) {
  const offstage = await startOffstage(t);
  const { url, token } = await offstage.json("mcp", "--print-http");
  const send = async (method, body, headers) => {
    const response = await fetch(url, {
      method,
      body: body && JSON.stringify({ jsonrpc: "2.0", id: 1, ...body }),
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json", ...headers },
    });
    const last = (await response.text()).match(/\{.*\}/g)?.at(-1) ?? "{}";
    return { status: response.status, headers: response.headers, ...JSON.parse(last) };
  };
  const stateless = (method, params, headers) =>
    send(
      "POST",
      { method, params: { _meta: envelope({ elicitation: {} }), ...params } },
      { "MCP-Protocol-Version": version, "Mcp-Method": method, "Mcp-Name": params?.name ?? "", ...headers },
    );
  return { offstage, send, stateless };
}

test("HTTP refuses a wrong token, another site, another version and headers that differ from the body", async (t) => {
  const { send, stateless } = await overHttp(t);
  const fault = ({ status, error }) => [status, error?.code];
  assert.equal((await stateless("tools/list", {}, { Authorization: "Bearer wrong" })).status, 401);
  assert.equal((await stateless("tools/list", {}, { Origin: "http://example.com" })).status, 403);
  assert.deepEqual(fault(await stateless("tools/list", {}, { "Mcp-Method": "ping" })), [400, -32020]);
  const renamed = await stateless("tools/call", { name: "list_apps" }, { "Mcp-Name": "wait" });
  assert.deepEqual(fault(renamed), [400, -32020]);
  const future = { "MCP-Protocol-Version": "2099-01-01" };
  const unknown = await stateless("tools/list", { _meta: envelope({}, "2099-01-01") }, future);
  assert.deepEqual([...fault(unknown), unknown.error.data.supported], [400, -32022, [version]]);
  assert.deepEqual(fault(await stateless("tools/list", { _meta: {} })), [400, -32602]);
  assert.deepEqual(fault(await stateless("resources/list")), [404, -32601]);
  assert.equal((await send("GET")).status, 405);
  assert.match((await stateless("server/discover")).result.instructions, /open_urls/);
});

test("a session over HTTP ends with its DELETE", async (t) => {
  const { offstage, send } = await overHttp(t);
  const call = { method: "tools/call", params: { name: "list_windows" } };
  assert.equal((await send("POST", call)).status, 400);
  const { headers } = await send("POST", { method: "initialize", params: { protocolVersion: "2025-06-18" } });
  const session = { "Mcp-Session-Id": headers.get("Mcp-Session-Id") };
  assert.equal((await send("POST", call, session)).result.isError, false);
  assert.equal((await send("DELETE", undefined, session)).status, 200);
  await eventually(async () => (await offstage.sessions())[0].state === "done");
  assert.equal((await send("POST", call, session)).status, 404);
});

test("a requestState works once, and only for the call that it was given to", async (t) => {
  const { offstage, stateless } = await overHttp(t);
  await offstage.run("config", "set", "policy.preset", "cautious");
  const call = { name: "open_app", arguments: { app: "galculator", session: "sums" } };
  const { resultType, requestState } = (await stateless("tools/call", call)).result;
  assert.equal(resultType, "input_required");
  const answer = { requestState, inputResponses: { approval: { action: "accept" } } };
  for (const other of [
    { requestState: `${requestState}0` },
    { arguments: { app: "xterm", session: "sums" } },
  ]) {
    assert.equal((await stateless("tools/call", { ...call, ...answer, ...other })).error.code, -32602);
  }
  assert.equal((await offstage.approvals()).length, 1);
  assert.match((await stateless("tools/call", { ...call, ...answer })).result.content[0].text, /^changed/);
  assert.equal((await stateless("tools/call", { ...call, ...answer })).error.code, -32602);

  const windows = async (session) =>
    (await stateless("tools/call", { name: "list_windows", arguments: { session } })).result.content[0].text;
  assert.match(await windows("sums"), /galculator/i);
  assert.doesNotMatch(await windows("other"), /galculator/i);
});

test("a stopped client cannot go on in another session until the person lets it", async (t) => {
  const { offstage, stateless } = await overHttp(t);
  const say = async (session, name = "list_windows", more = {}) =>
    (await stateless("tools/call", { name, arguments: { session, ...more } })).result.content[0].text;
  const stopped = /the person stopped it/;
  for (const first of ["first", undefined]) {
    assert.doesNotMatch(await say(first), stopped);
    const { id } = (await offstage.sessions()).at(-1);
    await offstage.run("stop", id);
    for (const session of [first, "second", undefined]) assert.match(await say(session), stopped);
    assert.match(await say("third", "computer_use_task", { goal: "Go on" }), stopped);
    assert.doesNotMatch(await offstage.run("call", "list_windows"), stopped);
    await offstage.run("approve", id);
    assert.doesNotMatch(await say("second"), stopped);
  }
});

test("standard input answers bad lines and goes on, and lists the task tool only with a model", async (t) => {
  const offstage = await startOffstage(t);
  const talk = (...lines) =>
    spawnSync(program, ["mcp"], { env: offstage.env, input: `${lines.join("\n")}\n`, encoding: "utf8" })
      .stdout.trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  const request = (method, params) => JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
  const faults = talk(
    "{",
    "[]",
    "7",
    request("nothing"),
    request("tools/call"),
    request("tools/call", { name: "x" }),
  );
  assert.deepEqual(
    faults.map(({ error }) => error.code),
    [-32700, -32600, -32600, -32601, -32602, -32602],
  );

  const listsTask = () => JSON.stringify(talk(request("tools/list"))).includes('"computer_use_task"');
  assert.ok(listsTask());
  await offstage.run("config", "set", "model.name", "");
  assert.ok(!listsTask());

  await offstage.run("config", "set", "policy.preset", "cautious");
  const [{ result }] = talk(request("tools/call", { name: "open_app", arguments: { app: "galculator" } }));
  assert.match(result.content[0].text, /^error needs_approval/);
});

test("the command line loads none of the daemon's heavy libraries", () => {
  const { stdout } = spawnSync("ldd", [program], { encoding: "utf8" });
  assert.match(stdout, /libc\.so/);
  assert.doesNotMatch(stdout, /libcurl|libssl|libcrypto|httplib|libicu|libcaf/);
});
