// Runs the rows and groups of rows that are named, or else the comparison. scripts/bench sets up what this needs.

import { cpus, loadavg } from "node:os";
import { parseArgs } from "node:util";

import { browserRows } from "./browser_rows.js";
import { desktopRows } from "./desktop_rows.js";
import { figure, table } from "./measure.js";
import { ownRows } from "./own_rows.js";
import { Site } from "./site.js";
import { Stage } from "./stage.js";
import { WIDE_HEADS, wideRows } from "./wide_rows.js";

/** Each group makes one table. */
const GROUPS = {
  peers: {
    heads: ["Work", "Offstage", "Best peer", "Ratio", "Target", "Met"],
    rows: { ...desktopRows, ...browserRows, ...ownRows },
  },
  wide: { heads: WIDE_HEADS, rows: wideRows },
};

const { values: options, positionals } = parseArgs({
  options: { alone: { type: "boolean" }, list: { type: "boolean" } },
  allowPositionals: true,
});
const groups = Object.entries(GROUPS);
const unknown = positionals.filter(
  (name) => !groups.some(([group, { rows }]) => name === group || name in rows),
);
if (options.list || unknown.length > 0) {
  for (const name of unknown) console.error(`There is no row or group called ${name}.`);
  for (const [group, { rows }] of groups) console.log(`${group}: ${Object.keys(rows).join(" ")}`);
  process.exit(unknown.length > 0 ? 2 : 0);
}

const chosen = positionals.length > 0 ? positionals : ["peers"];
let stage;
const bench = { alone: options.alone, site: await Site.start(), stage: () => (stage ??= Stage.start()) };
const loads = [];
for (const [group, { heads, rows }] of groups) {
  const lines = [];
  for (const name of Object.keys(rows).filter((row) => chosen.includes(group) || chosen.includes(row))) {
    console.error(name);
    try {
      lines.push(...(await rows[name](bench)));
    } catch (error) {
      console.error(`  failed: ${error.message.slice(0, 2000)}`);
      lines.push([name, "**failed**"]);
      process.exitCode = 1;
    }
    loads.push(loadavg()[0]);
  }
  if (lines.length > 0) console.log(table(heads, lines) + "\n");
}
const load = `${figure(Math.min(...loads))} to ${figure(Math.max(...loads))}`;
console.log(
  `${cpus().length} cores of ${cpus()[0].model}; load average ${load}; ${figure(process.uptime())} s.`,
);
process.exit();
