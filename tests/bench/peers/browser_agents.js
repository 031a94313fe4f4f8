// Each contender's quickest way to do a thing in a browser, short of running a script in the page.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { McpClient } from "./mcp.js";
import { BROWSER, Daemon, perform, refIn } from "./offstage.js";
import { freshEnvironment } from "./stage.js";

const MOST_LOOKS = 50;

class Agent {
  /** All that it has been shown of the current page. */
  views = "";

  get spent() {
    return this.client?.spent;
  }

  async startPeer(program, words, variables) {
    const env = { ...freshEnvironment(), ...variables };
    const path = join(process.env.PEERS, "node_modules", program);
    this.client = await McpClient.start(path, words, { env, cwd: (this.folder = env.HOME) });
  }

  async open(url, inNewTab = false) {
    return (this.views = await (inNewTab ? this.openTab(url) : this.navigate(url)));
  }

  /** Acts, and then looks for as long as it has not been shown `expected`. */
  async do(steps, expected = "") {
    let seen = await this.act(steps);
    for (let look = 0; !seen.includes(expected) && look < MOST_LOOKS; look++) seen = await this.read();
    this.views += seen;
    return seen;
  }

  /** For a peer whose every view is the whole page. */
  readAll() {
    return this.read();
  }

  stop() {
    return this.client.close();
  }
}

export class Offstage extends Agent {
  name = "Offstage";
  #hasTab = false;

  async start(daemon = new Daemon()) {
    this.daemon = daemon;
    this.client = await daemon.connect();
    this.#hasTab = false;
  }

  navigate(url) {
    return this.#hasTab ? this.client.call("perform", { action: "navigate", text: url }) : this.openTab(url);
  }

  openTab(url) {
    this.#hasTab = true;
    return this.client.call("open_urls", { urls: [url] });
  }

  closeTab() {
    return this.client.call("perform", { action: "close" });
  }

  read() {
    return this.client.call("read_screen_ax");
  }

  async readAll() {
    let text = await this.client.call("read_screen_ax", { all: true });
    const pages = Number(text.match(/^Page 1 of (\d+)/m)?.[1] ?? 1);
    for (let page = 2; page <= pages; page++)
      text += await this.client.call("read_screen_ax", { all: true, page });
    return text;
  }

  act(steps) {
    return perform(this.client, this.views, steps);
  }

  async stop() {
    await super.stop();
    await this.daemon.stop();
  }
}

/** Splits steps into runs of fields, which one call fills, and single clicks. */
function grouped(steps) {
  const groups = [];
  for (const step of steps) {
    if (step.action === "click") groups.push(step);
    else if (Array.isArray(groups.at(-1))) groups.at(-1).push(step);
    else groups.push([step]);
  }
  return groups;
}

class Playwright extends Agent {
  name = "Playwright MCP";

  start() {
    const browser = ["--headless", "--isolated", "--no-sandbox", "--executable-path", BROWSER];
    const quick = ["--timeout-settle", "0", "--codegen", "none", "--viewport-size", "1280x720"];
    return this.startPeer(".bin/playwright-mcp", [...browser, ...quick]);
  }

  async navigate(url) {
    return this.#viewIn(await this.client.call("browser_navigate", { url }));
  }

  async openTab(url) {
    return this.#viewIn(await this.client.call("browser_tabs", { action: "new", url }));
  }

  /** A view may come as a file. Reading that is quicker than asking again, and counts as no call. */
  #viewIn(result) {
    const file = result.match(/\[Snapshot\]\((.+)\)/)?.[1];
    if (!file) return this.read();
    const view = readFileSync(join(this.folder, file), "utf8");
    this.spent.bytes += Buffer.byteLength(view);
    return view;
  }

  closeTab() {
    return this.client.call("browser_tabs", { action: "close" });
  }

  read() {
    return this.client.call("browser_snapshot");
  }

  async act(steps) {
    const target = (name) => refIn(this.views, name, `"${name}"[^\\n]*?\\[ref=(\\w+)\\]`);
    const types = { fill: "textbox", check: "checkbox", select: "combobox" };
    const field = ({ action, name, text = "true" }) => ({
      target: target(name),
      name,
      type: types[action],
      value: text,
    });
    let seen;
    for (const group of grouped(steps)) {
      seen = await (Array.isArray(group)
        ? this.client.call("browser_fill_form", { fields: group.map(field) })
        : this.client.call("browser_click", { target: target(group.name) }));
    }
    return seen.includes("[Snapshot](") ? this.#viewIn(seen) : seen;
  }
}

class DevTools extends Agent {
  name = "Chrome DevTools MCP";
  #page = { pageId: 1 };

  start() {
    const browser = ["--headless", "--isolated", "--executablePath", BROWSER, "--chromeArg=--no-sandbox"];
    const quiet = ["--no-usage-statistics", "--no-performance-crux", "--viewport", "1280x720"];
    return this.startPeer(".bin/chrome-devtools-mcp", [...browser, ...quiet], {
      CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS: "1",
      CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: "1",
    });
  }

  async navigate(url) {
    await this.client.call("navigate_page", { ...this.#page, url });
    return this.read();
  }

  async openTab(url) {
    const pages = await this.client.call("new_page", { url });
    this.#page = { pageId: Number(pages.match(/^(\d+):.*\[selected\]/m)[1]) };
    return this.read();
  }

  async closeTab() {
    await this.client.call("close_page", this.#page);
    await this.client.call("select_page", (this.#page = { pageId: 1 }));
  }

  read() {
    return this.client.call("take_snapshot", this.#page);
  }

  async act(steps) {
    const uid = (name) => refIn(this.views, name, `uid=(\\S+) [a-z]+ "${name}"`);
    const field = ({ name, text = "true" }) => ({ uid: uid(name), value: text });
    const groups = grouped(steps);
    let seen;
    for (const group of groups) {
      const given = { ...this.#page, includeSnapshot: group === groups.at(-1) };
      seen = await (Array.isArray(group)
        ? this.client.call("fill_form", { ...given, elements: group.map(field) })
        : this.client.call("click", { ...given, uid: uid(group.name) }));
    }
    return seen;
  }
}

class AgentBrowser extends Agent {
  name = "agent-browser";

  start() {
    return this.startPeer(
      `agent-browser/bin/agent-browser-linux-${process.arch}`,
      ["mcp", "--tools", "core,debug"],
      {
        AGENT_BROWSER_EXECUTABLE_PATH: BROWSER,
        AGENT_BROWSER_ARGS: "--no-sandbox",
      },
    );
  }

  /** Runs commands, each given as a tool's name and its arguments in order, and gives the view after them. */
  async run(commands) {
    for (const [tool, given] of commands) await this.client.call(`agent_browser_${tool}`, given);
    return this.read();
  }

  navigate(url) {
    return this.run([["open", { url }]]);
  }

  openTab(url) {
    return this.run([["tab_new", { url }]]);
  }

  closeTab() {
    return this.client.call("agent_browser_tab_close");
  }

  read() {
    return this.client.call("agent_browser_snapshot", { interactive: false, compact: true });
  }

  act(steps) {
    const command = ({ action, name, text }) => {
      const selector = "@" + refIn(this.views, name, `"${name}" \\[[^\\]]*ref=(\\w+)`);
      return [action, action === "select" ? { selector, values: [text] } : { selector, text }];
    };
    return this.run(steps.map(command));
  }

  async stop() {
    await this.client.call("agent_browser_close");
    await super.stop();
  }
}

/** Its batches take fewer calls and less time, and give more bytes. */
class BatchedAgentBrowser extends AgentBrowser {
  name = "agent-browser, batched";

  async run(given) {
    const words = ([tool, values]) => [...tool.split("_"), ...Object.values(values).flat().filter(Boolean)];
    const commands = [...given.map(words), ["snapshot", "--compact"]];
    return JSON.parse(await this.client.call("agent_browser_batch", { commands, bail: true })).at(-1).result
      .snapshot;
  }
}

export const peers = () => [new Playwright(), new DevTools(), new AgentBrowser(), new BatchedAgentBrowser()];
