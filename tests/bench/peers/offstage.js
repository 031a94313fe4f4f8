// Offstage, with a daemon of its own.

import { execFile } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";

import { McpClient } from "./mcp.js";
import { freshEnvironment } from "./stage.js";

export const PROGRAM = process.env.OFFSTAGE_PROGRAM;
export const BROWSER = process.env.BENCH_BROWSER ?? "/usr/bin/chromium-headless-shell";

export class Daemon {
  /** With a `desktop`, which is an environment, it may work there as on a person's own. */
  constructor(desktop) {
    const { HOME, ...rest } = freshEnvironment();
    this.env = { HOME: freshEnvironment().HOME, ...rest, ...desktop, OFFSTAGE_HOME: HOME };
    writeFileSync(
      join(HOME, "config.toml"),
      `[policy]\npreset = "autonomous"\n[preview]\nbar = false\nauto_show = false\n` +
        `[permissions]\naccessibility = ${Boolean(desktop)}\nscreen_recording = ${Boolean(desktop)}\n` +
        `[privacy]\ncloud_vision = "on"\n[browser]\nexecutable = "${BROWSER}"\n`,
    );
  }

  connect() {
    return McpClient.start(PROGRAM, ["mcp"], { env: this.env });
  }

  async run(...words) {
    return (await promisify(execFile)(PROGRAM, words, { env: this.env, maxBuffer: Infinity })).stdout;
  }

  stop() {
    return this.run("shutdown", "--force");
  }

  /** The daemon's folder in /proc. */
  get #process() {
    const isOurs = (folder) => {
      try {
        const has = (file, word) => readFileSync(join(folder, file), "utf8").split("\0").includes(word);
        const named = readFileSync(join(folder, "comm"), "utf8").startsWith("offstage-daemon");
        return named && has("environ", `OFFSTAGE_HOME=${this.env.OFFSTAGE_HOME}`);
      } catch {
        return false;
      }
    };
    return readdirSync("/proc")
      .map((name) => join("/proc", name))
      .find((folder) => /\d$/.test(folder) && isOurs(folder));
  }

  /** `VmRSS` is the resident memory now, and `VmHWM` the most that it has been. */
  megabytes(field) {
    const status = readFileSync(join(this.#process, "status"), "utf8");
    return Number(status.match(`${field}:\\s+(\\d+)`)[1]) / 1024;
  }

  cpuMilliseconds() {
    const threads = join(this.#process, "task");
    const used = (thread) => parseInt(readFileSync(join(threads, thread, "schedstat"), "utf8")) / 1e6;
    return readdirSync(threads).reduce((sum, thread) => sum + used(thread), 0);
  }
}

/** The ref of the last element with this name in `views`. */
export function refIn(views, name, pattern = `"${name}" (e\\d+)`) {
  const found = [...views.matchAll(new RegExp(pattern, "g"))].at(-1);
  if (!found) throw new Error(`there is no ${name} in ${views}`);
  return found[1];
}

/** Does `steps`, whose targets are named in `views`, in one call. */
export function perform(client, views, steps, more = {}) {
  const aimed = steps.map(({ action, name, text }) => ({
    ...(action === "check" ? { action: "fill", text: "true" } : { action, text }),
    ref: refIn(views, name),
  }));
  return aimed.length === 1
    ? client.call("perform", { ...more, ...aimed[0] })
    : client.call("perform_sequence", { ...more, steps: aimed });
}
