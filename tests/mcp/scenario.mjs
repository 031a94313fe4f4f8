import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually, program, startOffstage } from "./fixture.mjs";

const accept = { action: "accept", content: {} };
const fill = (text) => ({ action: "fill", role: "textbox", text });

/** What every version of the TypeScript SDK must be able to do, over both transports. */
export function testSdk(title, { Stdio, Http, makeClient, callTool }) {
  for (const transport of ["stdio", "http"]) {
    test(`${title} over ${transport} lists, acts, sees, approves and cancels`, async (t) => {
      const offstage = await startOffstage(t);
      let onQuestion = () => accept;
      const client = makeClient((request) => onQuestion(request.params.message));
      if (transport === "stdio") {
        await client.connect(new Stdio({ command: program, args: ["mcp"], env: offstage.env }));
      } else {
        const { url, token } = await offstage.json("mcp", "--print-http");
        const headers = { Authorization: `Bearer ${token}` };
        await client.connect(new Http(new URL(url), { requestInit: { headers } }));
      }
      t.after(() => client.close());
      const call = (name, args, options) => callTool(client, { name, arguments: args }, options);
      const text = async (...words) => (await call(...words)).content[0].text;

      const { tools } = await client.listTools();
      assert.ok(JSON.stringify(tools).length < 10_000);
      assert.equal(tools.find((tool) => tool.name === "read_screen_ax").annotations.readOnlyHint, true);

      assert.match(await text("open_app", { app: "org.xfce.mousepad", files: [offstage.note] }), /^changed/);
      const [, image] = (await call("screenshot", {})).content;
      assert.equal(image.mimeType, "image/jpeg");
      assert.equal(Buffer.from(image.data, "base64").readUInt16BE(0), 0xffd8);

      const questions = [];
      onQuestion = (message) => (questions.push(message), accept);
      const steps = [fill("Approved"), { action: "shortcut", keys: "ctrl+s" }];
      assert.match(await text("perform_sequence", { steps }), /^changed/);
      assert.match(questions[0], /"Approved"/);
      await eventually(() => offstage.readNote() === "Approved");

      onQuestion = () => ({ action: "decline" });
      assert.match(await text("perform", fill("Declined")), /^error rejected/);
      onQuestion = () => ({ action: "accept", content: { approve: false, reason: "Not today" } });
      assert.match(await text("perform", fill("Declined")), /^error rejected.*Not today/);

      // The first answer wins.
      onQuestion = async () => {
        await offstage.run("reject", (await offstage.approvals())[0].id, "--reason", "Elsewhere");
        return accept;
      };
      assert.match(await text("perform", fill("Declined")), /^error rejected.*Elsewhere/);
      assert.doesNotMatch(await text("read_screen_ax", {}), /Declined/);

      offstage.model.replies.push({ content: "Forty-two." });
      assert.match(await text("computer_use_task", { goal: "Answer" }), /^Forty-two\.\n\(0 steps/);

      const abort = new AbortController();
      const progress = [];
      const onprogress = ({ message }) => progress.push(message);
      const task = call("computer_use_task", { goal: "Hang" }, { signal: abort.signal, onprogress });
      await eventually(() => offstage.model.hanging === 1 && progress.includes("thinking"));
      abort.abort();
      await assert.rejects(task);
      await eventually(() => offstage.model.hanging === 0);
      await eventually(async () => (await offstage.sessions()).at(-1).state === "stopped");
      assert.match(await text("read_screen_ax", {}), /Approved/);
    });
  }
}
