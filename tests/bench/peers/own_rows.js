// Offstage's own costs, for which there is no peer.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { Offstage } from "./browser_agents.js";
import { LARGE_PAGE, LARGE_PAGE_END, click, sees } from "./browser_rows.js";
import { figure, limitLine, race, shown, timed } from "./measure.js";
import { Daemon, PROGRAM } from "./offstage.js";
import { eventually } from "./stage.js";

const SESSIONS = 6;

/** Lets `use` have sessions of one daemon, each with the counter's page open. */
async function withSessions({ site }, count, use) {
  const daemon = new Daemon();
  const agents = Array.from({ length: count }, () => new Offstage());
  for (const [index, agent] of agents.entries()) {
    await agent.start(daemon);
    await agent.open(site.url("counter", (agent.mark = `session${index}`)));
  }
  const lines = await use(agents, daemon);
  for (const { client } of agents) await client.close();
  await daemon.stop();
  return lines;
}

function cpuTimes() {
  const sum = (part) => cpus().reduce((total, { times }) => total + part(times), 0);
  return { idle: sum(({ idle }) => idle), all: sum((times) => Object.values(times).reduce((a, b) => a + b)) };
}

/** How many clicks a second the agents make together, and the share of the processors that is busy. */
async function clickRate(site, agents) {
  const seconds = 4;
  const [end, before] = [performance.now() + seconds * 1000, cpuTimes()];
  let clicks = 0;
  const work = async (agent) => {
    for (; performance.now() < end; clicks++) {
      agent.presses = (agent.presses ?? 0) + 1;
      sees(await agent.act([click("Press")]), `Pressed ${agent.presses} times`);
    }
  };
  await Promise.all(agents.map(work));
  const after = cpuTimes();
  for (const { mark, presses } of agents)
    await eventually(() => Number(site.heard("told", mark).presses) === presses);
  return { rate: clicks / seconds, busy: 1 - (after.idle - before.idle) / (after.all - before.all) };
}

export const ownRows = {
  memory: (bench) =>
    withSessions(bench, SESSIONS, async (agents, daemon) => {
      const work = async (agent) => {
        await agent.open(bench.site.url(LARGE_PAGE));
        sees(await agent.readAll(), LARGE_PAGE_END);
      };
      await Promise.all(agents.map(work));
      const [now, most] = [daemon.megabytes("VmRSS"), daemon.megabytes("VmHWM")];
      const ours = `${figure(now)} MB; ${figure(most)} MB at most`;
      return [
        limitLine(
          "the daemon's memory after six sessions read all of that page",
          ours,
          "under 60 MB",
          now < 60,
        ),
      ];
    }),

  call: (bench) =>
    withSessions(bench, 1, async (agents) => {
      const plan = {
        act: ({ client }) => client.call("list_windows"),
        check: (_, text) => sees(text, '"counter"'),
      };
      const [rested] = await race(agents, { ...plan, rounds: 100 });
      const [busy] = await race(agents, { ...plan, rounds: 1000, breath: 0 });
      return [
        limitLine("one call through MCP, gate and journal", shown(busy), "under 1 ms", busy.time < 1),
        limitLine("… after a pause", shown(rested), "under 1 ms", rested.time < 1),
      ];
    }),

  command: (bench) =>
    withSessions(bench, 1, async (agents, { env }) => {
      const [ours] = await race(agents, {
        rounds: 50,
        act: () => spawnSync(PROGRAM, ["call", "list_windows"], { env }),
        check: (_, { status }) => assert.equal(status, 0),
      });
      return [limitLine("`offstage call` as a whole process", shown(ours), "under 10 ms", ours.time < 10)];
    }),

  interfaces: (bench) =>
    withSessions(bench, 1, async ([agent], daemon) => {
      const { site } = bench;
      const clicks = 50;
      const args = { action: "click", name: "Press" };
      const open = (mark) => ({ tool: "open_urls", args: { urls: [site.url("counter", mark)] } });
      const stepByStep = (call) => async (steps) => {
        for (const step of steps) await call(step.tool, step.args);
      };
      const ways = {
        MCP: stepByStep((tool, given) => agent.client.call(tool, given)),
        call: stepByStep((tool, given) => daemon.run("call", tool, JSON.stringify(given))),
        replay(steps) {
          const file = join(daemon.env.HOME, "clicks.json");
          writeFileSync(file, JSON.stringify({ version: 1, steps }));
          return daemon.run("replay", file);
        },
      };
      const told = [];
      for (const [way, run] of Object.entries(ways)) {
        const [time] = await timed(() => run([open(way), ...Array(clicks).fill({ tool: "perform", args })]));
        await eventually(() => Number(site.heard("told", way).presses) === clicks);
        told.push(`${way} ${figure(time)} ms`);
      }
      return [[`open a page and click ${clicks} times by name`, told.join(", "), "", "", "", ""]];
    }),

  idle: (bench) =>
    withSessions(bench, 1, async (_, daemon) => {
      await sleep(1000);
      const before = daemon.cpuMilliseconds();
      await sleep(5000);
      const used = daemon.cpuMilliseconds() - before;
      return [
        limitLine(
          "an idle daemon's CPU time in 5 s, with a tab open",
          `${figure(used)} ms`,
          "under 1 ms",
          used < 1,
        ),
      ];
    }),

  sessions: (bench) =>
    withSessions(bench, SESSIONS, async (agents) => {
      const one = await clickRate(bench.site, agents.slice(0, 1));
      const six = await clickRate(bench.site, agents);
      const told = ({ rate, busy }) => `${figure(rate)} a second, cores ${Math.round(busy * 100)}% busy`;
      const ratio = six.rate / one.rate;
      const met = ratio >= 1.7 || one.busy > 0.95;
      const line = limitLine("clicks by six sessions", told(six), "1.7×, unless one fills the cores", met);
      return [line.with(2, `one session: ${told(one)}`).with(3, `${figure(ratio)}×`)];
    }),
};
