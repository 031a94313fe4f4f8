import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { click, fill, sees, taskLines } from "./browser_rows.js";
import { Cua, Offstage } from "./desktop_agents.js";
import { race, versusLine } from "./measure.js";

/** Offstage takes the peer's keys for a person's, and keeps out of a window for 1.5 s after those. */
const PERSON_GONE = 1600;
const START_UP = 1500;
const FIELDS = ["Name", "Street", "City", "Country", "Company", "Team", "Room"];

export const python = (script, ...words) => [
  "/usr/bin/python3",
  fileURLToPath(new URL(`apps/${script}`, import.meta.url)),
  ...words,
];

/** Lets `use` have the contenders. */
async function withAgents(bench, use) {
  const stage = await bench.stage();
  const ours = await new Offstage().start(stage);
  try {
    return await use(bench.alone ? [ours] : [ours, (bench.cua ??= await new Cua().start(stage))], stage);
  } finally {
    await ours.stop();
  }
}

async function raceIn(windows, agents, plan) {
  await sleep(START_UP);
  for (const [index, agent] of agents.entries()) {
    agent.window = windows[index];
    await agent.read();
  }
  const results = await race(agents, plan);
  return results.map((result, index) => ({ ...result, agent: agents[index] }));
}

/** A race in which all look at one window. */
const raceInOne = (bench, title, command, plan) =>
  withAgents(bench, (agents, stage) =>
    stage.with(title, command, (window) => raceIn([window, window], agents, plan)),
  );

/** A race in which each has a form of its own, so that neither has to make sense of the other's doings. */
const raceInForms = (bench, toolkit, plan) =>
  withAgents(bench, (agents, stage) => {
    const withForm = (place, use) => stage.with(`^Form ${place}$`, python("form.py", toolkit, place), use);
    return withForm("0", (left) => withForm("1", (right) => raceIn([left, right], agents, plan)));
  });

/** The names of the controls that the peer lists, and `view` lacks. */
function missingControls(view, peerView) {
  const controls =
    /\] (?:push button|toggle button|check box|radio button|page tab|link|menu|menu item) "([^"]+)"/g;
  const names = [...peerView.matchAll(controls)].map((found) => found[1].trim());
  return [...new Set(names)].filter((name) => !view.includes(name));
}

async function reading(bench, toolkit, { title, command, expected, rounds = 10 }) {
  const results = await raceInOne(bench, title, command, {
    rounds,
    act: (agent) => agent.read(),
    check: (_, view) => sees(view, expected),
  });
  const [ours, peer] = results.map(({ texts }) => texts.at(-1));
  if (peer) console.error("  only the peer lists", missingControls(ours, peer));
  for (const result of results)
    result.density = result.bytes / result.agent.countElements(result.texts.at(-1));
  return [
    versusLine(`read a window: ${toolkit}`, results, { times: 8 }),
    versusLine("… bytes for each element", results, { kind: "density", times: 2 }),
  ];
}

async function clicking(bench, toolkit, kind) {
  const results = await raceInForms(bench, kind, {
    rounds: 20,
    before: ({ window }) => (window.presses = (window.presses ?? 0) + 1),
    act: (agent) => agent.do([click("Press")]),
    async check({ window }, text) {
      sees(text, `Pressed ${window.presses} times`);
      assert.equal((await window.state()).presses, window.presses);
    },
  });
  return [versusLine(`desktop click, with its result: ${toolkit}`, results, { times: 5 })];
}

/** The width in the header of a PNG or a baseline JPEG. */
function widthOf(base64) {
  const image = Buffer.from(base64, "base64");
  return image[0] === 0xff
    ? image.readUInt16BE(image.indexOf("ffc00011", 0, "hex") + 7)
    : image.readUInt32BE(16);
}

export const desktopRows = {
  "read-gtk3": (bench) =>
    reading(bench, "GTK 3", {
      title: "widget.factory",
      command: ["gtk3-widget-factory"],
      expected: "togglebutton",
    }),

  "read-gtk4": (bench) =>
    reading(bench, "GTK 4", {
      title: "Widget Factory",
      command: ["gtk4-widget-factory"],
      expected: "togglebutton",
      rounds: 5,
    }),

  "read-qt": (bench) =>
    reading(bench, "Qt", { title: "Untitled", command: ["featherpad", "--standalone"], expected: "Save" }),

  async "read-calc"(bench) {
    const sheet = join((await bench.stage()).env.HOME, "sheet.fods");
    const cell = (words) =>
      `<table:table-cell office:value-type="string"><text:p>${words}</text:p></table:table-cell>`;
    const rows = FIELDS.map((name) => `<table:table-row>${cell(name)}${cell("Ada")}</table:table-row>`);
    const spaces = ["office", "table", "text"].map(
      (name) => `xmlns:${name}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`,
    );
    writeFileSync(
      sheet,
      `<?xml version="1.0"?><office:document ${spaces.join(" ")} office:mimetype="application/vnd.oasis.opendocument.spreadsheet">` +
        `<office:body><office:spreadsheet><table:table>${rows.join("")}</table:table></office:spreadsheet></office:body></office:document>`,
    );
    const command = ["env", "SAL_USE_VCLPLUGIN=gtk3", "localc", "--nologo", "--norestore", sheet];
    return reading(bench, "Calc", { title: "sheet.fods", command, expected: "Bold" });
  },

  "read-chromium"(bench) {
    const flags =
      "--no-sandbox --no-first-run --disable-gpu --force-renderer-accessibility --window-size=1280,900";
    const command = ["chromium", ...flags.split(" "), bench.site.url("form")];
    return reading(bench, "Chromium", { title: "^form", command, expected: "Submit" });
  },

  "click-gtk3": (bench) => clicking(bench, "GTK 3", "gtk"),

  "click-qt": (bench) => clicking(bench, "Qt", "qt"),

  async keys(bench) {
    const text = "the quick brown fox jumps over a lazy dog, again. ".repeat(4);
    const results = await raceInForms(bench, "gtk", {
      rounds: 5,
      async before(agent) {
        await agent.window.state("clear");
        if (agent instanceof Offstage && !bench.alone) await sleep(PERSON_GONE);
      },
      act: (agent) => agent.typeKeys(text),
      check: async ({ window }) => assert.deepEqual(await window.state(), { notes: text, keys: text.length }),
    });
    return [versusLine("type 200 characters as real keys", results, { times: 20 })];
  },

  async screenshot(bench) {
    const results = await raceInOne(bench, "widget.factory", ["gtk3-widget-factory"], {
      rounds: 20,
      act: (agent) => agent.screenshot(),
      check: ({ window }, image) => assert.equal(widthOf(image), window.width()),
    });
    return [versusLine("screenshot of a desktop window", results, { times: 5 })];
  },

  async "desktop-task"(bench) {
    const values = (mark) => FIELDS.map((name) => `${name} ${mark}`);
    const results = await raceInForms(bench, "gtk", {
      rounds: 7,
      before: ({ window }) => window.state("clear"),
      async act(agent, mark) {
        await agent.read();
        const fills = values(mark).map((value, index) => fill(FIELDS[index], value));
        return agent.do([...fills, click("Agree"), click("Press"), click("Save")]);
      },
      async check({ window }, text, mark) {
        sees(text, `Saved Name ${mark}`);
        assert.deepEqual(await window.state(), {
          presses: 1,
          saved: { values: values(mark), agreed: true },
          notes: "",
        });
      },
    });
    return taskLines("on the desktop", results);
  },
};
