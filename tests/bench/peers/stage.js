// A desktop of the benchmark's own, and the programs on it.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

/** Gives the first true value of `look`, which may throw until then. */
export async function eventually(look, seconds = 60) {
  let problem = `never came true: ${look}`;
  for (const end = Date.now() + seconds * 1000; Date.now() < end; await sleep(10)) {
    try {
      const value = await look();
      if (value) return value;
    } catch (error) {
      problem = error.message;
    }
  }
  throw new Error(problem);
}

/** An environment with an empty home folder. */
export function freshEnvironment() {
  const home = mkdtempSync(join(tmpdir(), "h"));
  mkdirSync(join(home, "run"), { mode: 0o700 });
  return {
    PATH: process.env.PATH,
    TMPDIR: tmpdir(),
    LANG: "C.UTF-8",
    HOME: home,
    XDG_RUNTIME_DIR: join(home, "run"),
  };
}

export class Stage {
  env = { ...freshEnvironment(), GSK_RENDERER: "cairo", QT_LINUX_ACCESSIBILITY_ALWAYS_ON: "1" };

  static async start() {
    const stage = new Stage();
    const { env } = stage;
    writeFileSync((env.XAUTHORITY = join(env.HOME, ".Xauthority")), "");
    const screen = ["-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset"];
    env.DISPLAY = ":" + (await stage.#announced("Xvfb", "-displayfd", "1", ...screen));
    const bus = [
      "--session",
      "--nofork",
      "--print-address",
      `--address=unix:path=${env.XDG_RUNTIME_DIR}/bus`,
    ];
    env.DBUS_SESSION_BUS_ADDRESS = await stage.#announced("dbus-daemon", ...bus);
    const ask = ["dbus-send", "--print-reply", "--dest=org.a11y.Bus", "/org/a11y/bus"];
    stage.run(...ask, "org.a11y.Bus.GetAddress");
    const switchOn = ["string:org.a11y.Status", "string:IsEnabled", "variant:boolean:true"];
    stage.run(...ask, "org.freedesktop.DBus.Properties.Set", ...switchOn);
    stage.run("xdotool", "mousemove", "1599", "999");
    stage.#spawn("openbox");
    await eventually(() => stage.run("xdotool", "get_desktop"));
    return stage;
  }

  run(program, ...words) {
    return execFileSync(program, words, { env: this.env, encoding: "utf8", stdio: "pipe" }).trim();
  }

  #spawn(program, ...words) {
    const options = { env: this.env, cwd: this.env.HOME, detached: true, stdio: ["pipe", "pipe", "ignore"] };
    const child = spawn(program, words, options);
    child.lines = createInterface({ input: child.stdout });
    return child;
  }

  async #announced(...command) {
    return (await once(this.#spawn(...command).lines, "line"))[0];
  }

  /**
   * Starts an application, lets `use` have its window, and ends it. The benchmark's own applications answer a
   * line on their input with their `state`.
   */
  async with(title, command, use) {
    const child = this.#spawn(...command);
    const find = (...words) => Number(this.run("xdotool", "search", "--onlyvisible", ...words));
    try {
      const id = await eventually(() => find("--limit", "1", "--name", title));
      const pid = Number(this.run("xdotool", "getwindowpid", String(id)));
      const state = async (order = "") => {
        child.stdin.write(order + "\n");
        return JSON.parse((await once(child.lines, "line"))[0]);
      };
      const width = () =>
        Number(this.run("xdotool", "getwindowgeometry", "--shell", String(id)).match(/WIDTH=(\d+)/)[1]);
      return await use({ id, pid, width, windowID: `${pid}/${id}`, state });
    } finally {
      process.kill(-child.pid, "SIGKILL");
      await once(child, "exit");
    }
  }
}
