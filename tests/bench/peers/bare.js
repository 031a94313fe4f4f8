// The floor: the fewest DevTools calls that do the work with real input, and the page's plain text as its view.

import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";

import { BROWSER } from "./offstage.js";
import { freshEnvironment } from "./stage.js";

const FLAGS =
  `--remote-debugging-pipe --headless --no-sandbox --no-first-run --no-startup-window --disable-gpu
  --disable-background-networking --disable-component-update --disable-sync --disable-quic --window-size=1280,720
  --allow-pre-commit-input --disable-features=BackForwardCache,PaintHolding,RenderDocument,DeferRendererTasksAfterInput`.split(
    /\s+/,
  );

export class Bare {
  name = "bare DevTools";
  bare = true;
  #messages = new EventEmitter();
  #lastId = 0;
  #tabs = [];

  start() {
    const env = { ...freshEnvironment(), DBUS_SESSION_BUS_ADDRESS: "disabled:" };
    const stdio = ["ignore", "ignore", "ignore", "pipe", "pipe"];
    this.process = spawn(BROWSER, [...FLAGS, `--user-data-dir=${env.HOME}`], { env, stdio });
    this.#tabs = [];
    let rest = "";
    this.process.stdio[4].setEncoding("utf8").on("data", (more) => {
      const records = (rest + more).split("\0");
      rest = records.pop();
      for (const message of records.map((record) => JSON.parse(record)))
        this.#messages.emit(String(message.id ?? message.method), message);
    });
  }

  async #send(method, params, { sessionId } = this.#tabs.at(-1)) {
    const id = ++this.#lastId;
    this.process.stdio[3].write(JSON.stringify({ id, method, params, sessionId }) + "\0");
    const [{ result, error }] = await once(this.#messages, String(id));
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }

  async #evaluate(expression) {
    return (await this.#send("Runtime.evaluate", { expression, returnByValue: true })).result.value;
  }

  async #load(cause) {
    await Promise.all([once(this.#messages, "Page.loadEventFired"), cause()]);
    return this.#evaluate("document.body.innerText");
  }

  async open(url, inNewTab = false) {
    if (inNewTab || this.#tabs.length === 0) {
      const { targetId } = await this.#send("Target.createTarget", { url: "about:blank" }, {});
      this.#tabs.push({
        targetId,
        ...(await this.#send("Target.attachToTarget", { targetId, flatten: true }, {})),
      });
      await this.#send("Page.enable");
    }
    return this.#load(() => this.#send("Page.navigate", { url }));
  }

  closeTab() {
    return this.#send("Target.closeTarget", { targetId: this.#tabs.pop().targetId }, {});
  }

  /** Fills fields, and clicks the button that submits them. */
  async do(steps) {
    for (const { name, text } of steps.slice(0, -1)) {
      await this.#evaluate(`document.getElementsByName("${name}")[0].focus()`);
      await this.#send("Input.insertText", { text });
    }
    const { x, y } = await this.#evaluate(
      "document.querySelector('button').getBoundingClientRect().toJSON()",
    );
    const press = (type) =>
      this.#send("Input.dispatchMouseEvent", { type, x: x + 5, y: y + 5, button: "left", clickCount: 1 });
    return this.#load(() => Promise.all([press("mousePressed"), press("mouseReleased")]));
  }

  async stop() {
    this.process.stdio[3].end();
    await once(this.process, "exit");
  }
}
