import assert from "node:assert/strict";

import { Bare } from "./bare.js";
import { Offstage, peers } from "./browser_agents.js";
import { race, versusLine } from "./measure.js";
import { FIELDS } from "./site.js";
import { eventually } from "./stage.js";

export const LARGE_PAGE = "library/stdtypes.html";
export const LARGE_PAGE_END = "Found a bug";

export const click = (name) => ({ action: "click", name });
export const fill = (name, text) => ({ action: "fill", name, text });
export const sees = (text, expected) => assert(text.includes(expected), `no "${expected}" in ${text}`);

const contenders = ({ alone }, withBare) => [
  new Offstage(),
  ...(alone ? [] : peers()),
  ...(withBare ? [new Bare()] : []),
];

/** A race in which each contender has a browser that is already running. */
async function warmRace(bench, { withBare, ...plan }) {
  const agents = contenders(bench, withBare);
  for (const agent of agents) {
    await agent.start();
    await agent.open(bench.site.url("counter", agent.name));
  }
  const results = await race(agents, plan);
  for (const agent of agents) await agent.stop();
  return results;
}

async function opening(bench, inNewTab) {
  return warmRace(bench, {
    rounds: 20,
    withBare: true,
    act: (agent, mark) => agent.open(bench.site.url("small", mark), inNewTab),
    async check(agent, view, mark) {
      assert(bench.site.heard("small", mark));
      sees(view, `Visit ${mark}`);
      if (inNewTab) await agent.closeTab();
    },
  });
}

/** Each read is the first of a page that has just been loaded, but for the one that loading it gave. */
function readingLarge(bench, read, expected) {
  return warmRace(bench, {
    rounds: 3,
    warmUp: 0,
    before: (agent, mark) => agent.open(bench.site.url(LARGE_PAGE, mark)),
    act: read,
    check: (_, view) => sees(view, expected),
  });
}

export const browserRows = {
  async click(bench) {
    const presses = new Map();
    const results = await warmRace(bench, {
      rounds: 20,
      before: (agent) => presses.set(agent, (presses.get(agent) ?? 0) + 1),
      act: (agent) => agent.do([click("Press")], `Pressed ${presses.get(agent)} times`),
      async check(agent, text) {
        sees(text, `Pressed ${presses.get(agent)} times`);
        await eventually(() => Number(bench.site.heard("told", agent.name).presses) === presses.get(agent));
      },
    });
    return [versusLine("browser click, with its result", results, { times: 2 })];
  },

  async fetch(bench) {
    const rounds = 10;
    const results = await warmRace(bench, {
      rounds,
      warmUp: 0,
      before: (agent, mark) => agent.open(bench.site.url("late", mark)),
      act: (agent) => agent.do([click("Save")]),
      check: (_, __, mark) => eventually(() => bench.site.heard("slow", mark)),
    });
    const seen = ({ texts }) => texts.filter((text) => text.includes("Saved")).length;
    const told = (result) => `${seen(result)} of ${rounds}, in ${Math.round(result.time)} ms`;
    const [ours, ...others] = results;
    const best = others.sort((a, b) => seen(b) - seen(a) || a.time - b.time)[0];
    const peer = best ? `${told(best)}, ${best.name}` : "";
    return [
      [
        "that result holds a 300 ms fetch",
        told(ours),
        peer,
        "",
        "10 of 10",
        seen(ours) === rounds ? "yes" : "**no**",
      ],
    ];
  },

  async form(bench) {
    const values = (mark) => Object.fromEntries(FIELDS.map((name) => [name, `${name} ${mark}`]));
    const steps = (mark) => [...Object.entries(values(mark)).map((entry) => fill(...entry)), click("Submit")];
    const results = await warmRace(bench, {
      rounds: 10,
      withBare: true,
      before: (agent, mark) => agent.open(bench.site.url("form", mark)),
      act: (agent, mark) => agent.do(steps(mark), "Thank you"),
      check(_, text, mark) {
        sees(text, "Thank you");
        assert.deepEqual(bench.site.heard("told", mark), values(mark));
      },
    });
    return [versusLine("fill ten fields and submit", results, { times: 2, within: 0.2 })];
  },

  async open(bench) {
    return [
      versusLine("open a small page and get its view", await opening(bench, false), {
        times: 2,
        within: 0.2,
      }),
    ];
  },

  async tab(bench) {
    return [versusLine("the same in a new tab", await opening(bench, true), { times: 2, within: 0.2 })];
  },

  async large(bench) {
    const results = await readingLarge(bench, (agent) => agent.read(), "Built-in Types");
    return [
      versusLine("first view of a very large page", results, { times: 20 }),
      versusLine("… its size", results, { kind: "bytes", times: 50 }),
    ];
  },

  async all(bench) {
    const results = await readingLarge(bench, (agent) => agent.readAll(), LARGE_PAGE_END);
    return [versusLine("all of that page", results, { times: 5 })];
  },

  async task(bench) {
    const results = await warmRace(bench, {
      rounds: 10,
      async act(agent, mark) {
        await agent.open(bench.site.url("shop", mark));
        await agent.do([fill("Product", "Tea"), click("Search")], "Add Teapot");
        await agent.do([click("Add Teapot"), click("Checkout")], "Finish");
        const fields = [fill("Name", mark), fill("Email", "ada@example.com"), fill("Street", "Mill Lane")];
        const choices = [
          { action: "select", name: "Delivery", text: "Express" },
          { action: "check", name: "Gift wrap" },
        ];
        return agent.do([...fields, ...choices, click("Finish")], "Thank you");
      },
      check(_, text, mark) {
        sees(text, "Thank you");
        const typed = { Name: mark, Email: "ada@example.com", Street: "Mill Lane" };
        assert.deepEqual(bench.site.heard("told", mark), {
          ...typed,
          item: "Teapot",
          Delivery: "Express",
          wrap: "on",
        });
      },
    });
    return taskLines("in the browser", results);
  },

  async cold(bench) {
    const results = await race(contenders(bench, true), {
      rounds: 7,
      async act(agent, mark) {
        await agent.start();
        return agent.open(bench.site.url("small", mark));
      },
      async check(agent, view, mark) {
        sees(view, `Visit ${mark}`);
        await agent.stop();
      },
    });
    return [versusLine("cold start to the first page", results, { within: 0.25 })];
  },
};

export const taskLines = (where, results) => [
  versusLine(`a ten-step task ${where}`, results, { times: 3 }),
  versusLine("… its calls", results, { kind: "calls", times: 2 }),
  versusLine("… its bytes", results, { kind: "bytes", times: 3 }),
];
