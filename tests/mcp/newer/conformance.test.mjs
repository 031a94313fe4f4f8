import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { test } from "node:test";
import { promisify } from "node:util";

import { startOffstage } from "../fixture.mjs";

// The suite's other scenarios need its own fixture tools, or resources, prompts, logging or completion.
const scenarios = [
  "server-initialize",
  "ping",
  "tools-list",
  "server-sse-multiple-streams",
  "dns-rebinding-protection",
];

for (const scenario of scenarios) {
  test(`conformance: ${scenario}`, async (t) => {
    const { url, token } = await (await startOffstage(t)).json("mcp", "--print-http");
    const words = ["server", "--url", `${url}?token=${token}`, "--scenario", scenario];
    const { stdout } = await promisify(execFile)(
      `${import.meta.dirname}/node_modules/.bin/conformance`,
      words,
    );
    assert.match(stdout, /Passed: ([1-9]\d*)\/\1, 0 failed/);
    t.diagnostic(stdout.match(/Passed: .*/)[0]);
  });
}
