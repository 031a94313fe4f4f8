import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const program =
  process.env.OFFSTAGE_PROGRAM ?? fileURLToPath(new URL("../../build/offstage", import.meta.url));

export async function eventually(condition) {
  for (const end = Date.now() + 60_000; Date.now() < end; await sleep(20)) {
    const value = await condition();
    if (value) return value;
  }
  assert.fail(`never came true: ${condition}`);
}

/** A daemon of its own, which asks before every edit, and a model that gives `replies` and then hangs. */
export async function startOffstage(t) {
  const home = mkdtempSync(join(tmpdir(), "offstage-mcp-"));
  const model = { replies: [], hanging: 0 };
  const server = createServer((request, response) => {
    request.resume();
    const message = model.replies.shift();
    if (message) return response.end(JSON.stringify({ choices: [{ message }] }));
    model.hanging += 1;
    response.on("close", () => (model.hanging -= 1));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  writeFileSync(
    join(home, "config.toml"),
    `[agents.default]\nlocal = true\n[preview]\nbar = false\nauto_show = false\n` +
      `[model]\nname = "scripted"\nurl = "http://127.0.0.1:${server.address().port}/v1"\n`,
  );
  const env = { PATH: process.env.PATH, HOME: home, OFFSTAGE_HOME: home };
  const run = async (...words) => (await promisify(execFile)(program, words, { env, cwd: home })).stdout;
  const json = async (...words) => JSON.parse(await run(...words, "--json"));
  t.after(async () => {
    await run("shutdown", "--force");
    server.closeAllConnections();
    server.close();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });
  // Offstage keeps agents out of its own folder, so the note lies elsewhere.
  const folder = mkdtempSync(join(tmpdir(), "offstage-note-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const note = join(folder, "note.txt");
  writeFileSync(note, "");
  return {
    env,
    model,
    run,
    json,
    note,
    readNote: () => readFileSync(note, "utf8"),
    sessions: async () => (await json("status")).sessions,
    approvals: async () => (await json("approvals")).approvals,
  };
}
