// Runs each solver on five seeds of its MiniWoB++ task (Farama Foundation, MIT licence). The task's own judge
// gives the reward. Usage: run.js OFFSTAGE HTML_FOLDER [TASK...]

import { execFileSync } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { text } from "node:stream/consumers";

import { formSolvers } from "./forms.js";
import { pointerSolvers } from "./pointer.js";
import { Tools } from "./tools.js";
import { widgetSolvers } from "./widgets.js";

const SEEDS = (process.env.SEEDS ?? "1 2 3 4 5").split(" ");
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

/** Starts the episode, hides the score board, and reports the goal and the verdict. */
const REFEREE = `<style>#reward-display, #click-canvas { display: none !important }</style><script>
  addEventListener("load", () => setTimeout(() => {
    const report = (what, body) => fetch("/report/" + what, {method: "POST", body: String(body)});
    const end = core.endEpisode;
    core.endEpisode = (...given) => { end(...given); report("reward", WOB_RAW_REWARD_GLOBAL); };
    Math.seedrandom(location.search.slice(1));
    core.EPISODE_MAX_TIME = 120000;
    core.startEpisodeReal();
    const goal = core.getUtterance();
    report("goal", goal.utterance ?? goal);
  }))</script>`;

const [offstage, pages, ...chosen] = process.argv.slice(2);
const reports = new EventEmitter();
const server = createServer(async (request, response) => {
  const { pathname } = new URL(request.url, "http://host");
  if (pathname.startsWith("/report/")) {
    reports.emit(pathname.slice("/report/".length), await text(request));
    response.end();
    return;
  }
  try {
    const content = readFileSync(join(pages, pathname));
    response.setHeader("Content-Type", TYPES[extname(pathname)] ?? "application/octet-stream");
    response.end(pathname.endsWith(".html") ? content + REFEREE : content);
  } catch {
    response.writeHead(404).end();
  }
}).listen(0, "127.0.0.1");
await once(server, "listening");

const home = mkdtempSync(join(tmpdir(), "miniwob-"));
process.env.OFFSTAGE_HOME = home;
writeFileSync(
  join(home, "config.toml"),
  '[policy]\npreset = "autonomous"\n[preview]\nbar = false\nauto_show = false\n',
);

const expired = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000, ["none"]).unref());

/** Null if the episode earned the full reward; else what went wrong. */
async function play(task, solve, seed) {
  const tools = new Tools(offstage);
  reports.removeAllListeners();
  const [goal, reward] = [once(reports, "goal"), once(reports, "reward")];
  let problem = "";
  try {
    await tools.call("open_urls", {
      urls: [`http://127.0.0.1:${server.address().port}/miniwob/${task}.html?${seed}`],
    });
    await solve(tools, (await Promise.race([goal, expired(10)]))[0]);
  } catch (error) {
    problem = error.message;
  }
  const [earned] = await Promise.race([reward, expired(problem ? 0 : 3)]);
  const log = tools.log.join("\n");
  await tools.do("close").catch(() => {});
  return Number(earned) === 1
    ? null
    : `seed ${seed}: reward ${earned} ${problem}${process.env.VERBOSE ? `\n${log}` : ""}`;
}

const solvers = Object.entries({ ...formSolvers, ...widgetSolvers, ...pointerSolvers }).filter(
  ([task]) => chosen.length === 0 || chosen.includes(task),
);
let covered = 0;
try {
  for (const [task, solve] of solvers) {
    const failures = [];
    for (const seed of SEEDS) failures.push(...[await play(task, solve, seed)].filter(Boolean));
    if (failures.length === 0) covered++;
    console.log(`${SEEDS.length - failures.length}/${SEEDS.length} ${task} ${failures[0] ?? ""}`);
  }
} finally {
  execFileSync(offstage, ["shutdown", "--force"]);
  server.close();
  rmSync(home, { recursive: true });
}
console.log(`Tool coverage: ${covered} of ${solvers.length} tasks on all ${SEEDS.length} seeds`);
process.exitCode = covered === solvers.length ? 0 : 1;
