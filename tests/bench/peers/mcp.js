// The one client through which every MCP server is timed.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

/** The text of a tool's result. Fails if the result is an error. */
export function textOf(name, { content, isError }) {
  const text = content.flatMap((part) => part.text ?? []).join("\n");
  if (isError) throw new Error(`${name}: ${text}`);
  return text;
}

export class McpClient {
  /** How many tool calls were made, and how many bytes of text they gave. */
  spent = { calls: 0, bytes: 0 };
  #waiting = new Map();
  #lastId = 0;

  static async start(program, words, options) {
    const client = new McpClient();
    client.process = spawn(program, words, { ...options, stdio: ["pipe", "pipe", "ignore"] });
    client.ended = once(client.process, "exit");
    client.ended.then(() => {
      for (const answer of client.#waiting.values()) answer({ error: { message: `${program} ended` } });
    });
    createInterface({ input: client.process.stdout }).on("line", (line) => {
      const message = JSON.parse(line);
      if (!message.method) client.#waiting.get(message.id)?.(message);
    });
    await client.request("initialize", {
      protocolVersion: "2025-06-18",
      capabilities: {},
      clientInfo: { name: "bench", version: "1" },
    });
    client.#send({ method: "notifications/initialized" });
    return client;
  }

  #send(message) {
    this.process.stdin.write(JSON.stringify({ jsonrpc: "2.0", ...message }) + "\n");
  }

  async request(method, params) {
    const id = ++this.#lastId;
    const { result, error } = await new Promise((resolve) => {
      this.#waiting.set(id, resolve);
      this.#send({ id, method, params });
    });
    this.#waiting.delete(id);
    if (error) throw new Error(error.message);
    return result;
  }

  /** Gives the result's text, and keeps the whole of it as `last`. */
  async call(name, given = {}) {
    this.last = await this.request("tools/call", { name, arguments: given });
    const text = textOf(name, this.last);
    this.spent.calls += 1;
    this.spent.bytes += Buffer.byteLength(text);
    return text;
  }

  async close() {
    this.process.stdin.end();
    const overdue = setTimeout(() => this.process.kill(), 2000);
    await this.ended;
    clearTimeout(overdue);
  }
}
