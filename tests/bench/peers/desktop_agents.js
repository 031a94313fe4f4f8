// Each contender's quickest way to do a thing in a desktop window.

import { join } from "node:path";

import { Daemon, perform, refIn } from "./offstage.js";

export class Offstage {
  name = "Offstage";

  async start(stage) {
    this.daemon = new Daemon(stage.env);
    this.client = await this.daemon.connect();
    this.spent = this.client.spent;
    return this;
  }

  /** Every page of the view. */
  async read() {
    const { windowID } = this.window;
    this.views = await this.client.call("read_screen_ax", { windowID });
    const pages = Number(this.views.match(/^Page 1 of (\d+)/m)?.[1] ?? 1);
    for (let page = 2; page <= pages; page++)
      this.views += await this.client.call("read_screen_ax", { windowID, page });
    return this.views;
  }

  /** An element has a line of its own, or is a cell in a row's. */
  countElements(view) {
    return view
      .split("\n")
      .slice(1)
      .filter((line) => !/^(Left out|Cells|Page) ?/.test(line))
      .join(" | ")
      .split(" | ").length;
  }

  do(steps) {
    return perform(this.client, this.views, steps, { windowID: this.window.windowID });
  }

  typeKeys(text) {
    return this.client.call("perform", { windowID: this.window.windowID, action: "type", text });
  }

  async screenshot() {
    await this.client.call("screenshot", { windowID: this.window.windowID });
    return this.client.last.content[1].data;
  }

  async stop() {
    await this.client.close();
    await this.daemon.stop();
  }
}

/** It runs inside this process, so it pays for no transport. */
export class Cua {
  name = "Cua Driver";
  spent = { calls: 0, bytes: 0 };

  async start(stage) {
    Object.assign(process.env, stage.env, {
      CUA_DRIVER_RS_TELEMETRY_ENABLED: "false",
      CUA_DRIVER_RS_UPDATE_CHECK: "false",
    });
    const { CuaDriver } = await import(
      join(process.env.PEERS, "node_modules/@trycua/cua-driver/dist/index.js")
    );
    this.driver = CuaDriver.create(undefined);
    // Its pointer's animation would add 600 ms to a click.
    await this.driver.callTool("set_agent_cursor_enabled", '{"enabled": false}');
    return this;
  }

  async #call(name, given) {
    const { pid, id } = this.window;
    this.last = await this.driver.callTool(name, JSON.stringify({ pid, window_id: id, ...given }));
    if (this.last.isError) throw new Error(`${name}: ${this.last.text}`);
    this.spent.calls += 1;
    this.spent.bytes += Buffer.byteLength(this.last.text);
    this.snapshot = this.last.text.match(/snapshot_id=(\w+)/)?.[1] ?? this.snapshot;
    return this.last.text;
  }

  /** By default it gives up on a large window. */
  #limits = { include_screenshot: false, max_elements: 5000, timeout_ms: 60_000 };

  async read() {
    return (this.views = await this.#call("get_window_state", this.#limits));
  }

  countElements(view) {
    return view.match(/^ *- /gm).length;
  }

  do(given) {
    const steps = given.map(({ action, name, text }) => {
      const element_token = `${this.snapshot}:${refIn(this.views, name, `\\[(\\d+)\\] [a-z ]+ "${name}"`)}`;
      return action === "fill" ? { set_value: { element_token, value: text } } : { click: { element_token } };
    });
    return this.#call("run_steps", { steps, observe: this.#limits });
  }

  /** In the background it sets a field's text, and sends no keys. */
  typeKeys(text) {
    return this.#call("type_text", { text, delivery_mode: "foreground" });
  }

  async screenshot() {
    await this.#call("get_window_state", { include_accessibility_tree: false, display_only: true });
    return this.last.images[0].dataBase64;
  }

  stop() {
    return this.driver.shutdown();
  }
}
