// Offstage alone, on windows of two sizes, one ten times the other.

import assert from "node:assert/strict";

import { sees } from "./browser_rows.js";
import { python } from "./desktop_rows.js";
import { figure, percentile, timed } from "./measure.js";
import { Daemon, refIn } from "./offstage.js";
import { eventually } from "./stage.js";

const ROUNDS = 3;

const many = (count, item) => Array.from({ length: count }, (_, number) => item(number)).join("");
const TALL = "<p style='height: 3000px'>Row 0</p>";

const BODIES = {
  table: (size) =>
    `<table>${many(size, (n) => `<tr><td>Row ${n}<td>In stock<td><button>Order</button>`)}</table>`,
  text: (size) => `<pre>${many(size / 50, (n) => `Row ${n} of a long text.`.padEnd(49) + "\n")}</pre>`,
  tree: (size) => many(size, () => "<div role=group>") + TALL,
  // It redraws a tenth of its list ten times a second, and polls.
  application: (size) => `<ul id=list>${many(size, (n) => `<li>Row ${n}: <b>0</b>`)}</ul><script>
    const prices = [...list.querySelectorAll("b")].filter((_, index) => index % 10 == 5);
    setInterval(() => prices.forEach((price) => (price.textContent = Math.round(Math.random() * 999))), 100);
    setInterval(() => fetch("/told?mark=poll"), 500)</script>`,
  tabs: () => TALL,
};

const controls = (mark) => `<div style="position: fixed; top: 0; right: 0"><button id=press>Press</button>
  <p id=out>Ready</p><input id=field aria-label=Field></div><script>
  let presses = 0;
  const tell = () => navigator.sendBeacon("/told?mark=${mark}", new URLSearchParams({presses, field: field.value, scrolled: scrollY}));
  press.onclick = () => tell((out.textContent = "Pressed " + ++presses + " times"));
  field.oninput = onscroll = tell</script>`;

export const WIDE_HEADS = [
  "Window",
  "Size",
  "list",
  "read",
  "find",
  "all",
  "wait",
  "screenshot",
  "click by ref",
  "click by name",
  "fill",
  "scroll",
  "Daemon",
];

/** The median time of each tool, in the order of the heads. `state` asks the application. */
async function timeTools(client, windowID, state) {
  const call = (tool, given) => client.call(tool, { windowID, ...given });
  const ref = refIn(await call("read_screen_ax"), "Press");
  let [presses, scrolled] = [0, 0];
  const holds = (test) => eventually(async () => test(await state()), 10);
  const pressed = async (text) => {
    sees(text, `Pressed ${++presses} times`);
    await holds((now) => Number(now.presses) === presses);
  };
  const moved = () => holds((now) => Number(now.scrolled) > scrolled && (scrolled = Number(now.scrolled)));
  const tools = [
    [() => client.call("list_windows"), (text) => sees(text, windowID)],
    [() => call("read_screen_ax"), (text) => sees(text, "Row 0")],
    [() => call("read_screen_ax", { find: "Ready" }), (text) => sees(text, '"Ready"')],
    [() => call("read_screen_ax", { all: true }), (text) => sees(text, "Row 0")],
    [() => call("wait", { text: "Ready" }), (text) => sees(text, "is there")],
    [() => call("screenshot"), () => assert.equal(client.last.content[1].type, "image")],
    [() => call("perform", { action: "click", ref }), pressed],
    [() => call("perform", { action: "click", name: "Press" }), pressed],
    [
      (text) => call("perform", { action: "fill", name: "Field", text }),
      (_, text) => holds((now) => now.field === text),
    ],
    [() => call("scroll", { direction: "down", pages: 0.5 }), moved],
  ];
  const cells = [];
  for (const [act, check] of tools) {
    const times = [];
    for (let round = 0; round < ROUNDS; round++) {
      const [time, text] = await timed(() => act("x".repeat(round + 1)));
      await check(text, "x".repeat(round + 1));
      times.push(time);
    }
    cells.push(figure(percentile(times, 0.5)));
    process.stderr.write(` ${cells.at(-1)}`);
  }
  process.stderr.write("\n");
  return cells;
}

/** A line for each size. `measure` gets a client of a new daemon. */
async function atSizes(work, sizes, desktop, measure) {
  const lines = [];
  for (const size of sizes) {
    const daemon = new Daemon(desktop);
    const client = await daemon.connect();
    try {
      lines.push([
        work,
        figure(size),
        ...(await measure(client, size)),
        `${figure(daemon.megabytes("VmHWM"))} MB`,
      ]);
    } finally {
      await client.close();
      await daemon.stop();
    }
  }
  return lines;
}

const inBrowser =
  (work, kind, sizes) =>
  ({ site }) =>
    atSizes(work, sizes, undefined, async (client, size) => {
      const mark = kind + size;
      site.pages[mark] = () => controls(mark) + BODIES[kind](size);
      const open = (url) => client.call("open_urls", { urls: [url] });
      for (let tab = 1; kind === "tabs" && tab < size; tab++) await open(site.url("small"));
      const windowID = (await open(site.url(mark))).match(/window (\S+)/)[1];
      await client.call("wait", { text: "still loading", gone: true, seconds: 60 });
      return timeTools(client, windowID, () => site.heard("told", mark));
    });

const onDesktop = (work, kind, sizes) => async (bench) => {
  const stage = await bench.stage();
  return atSizes(work, sizes, stage.env, (client, size) =>
    stage.with("^Large$", python("large.py", kind, String(size)), async ({ windowID, state }) => {
      await state();
      return timeTools(client, windowID, state);
    }),
  );
};

export const wideRows = {
  "web-table": inBrowser("page: rows of a table", "table", [5000, 50_000]),
  "web-text": inBrowser("page: bytes of text", "text", [500_000, 5_000_000]),
  "web-tree": inBrowser("page: levels of nesting", "tree", [50, 500]),
  "web-busy": inBrowser("page: rows, a tenth always changing", "application", [200, 2000]),
  "web-tabs": inBrowser("open tabs", "tabs", [10, 100]),
  "gtk-table": onDesktop("GTK 3: rows of a table", "table", [5000, 50_000]),
  "gtk-text": onDesktop("GTK 3: bytes of text", "text", [500_000, 5_000_000]),
  "gtk-tree": onDesktop("GTK 3: levels of nesting", "tree", [15, 150]),
  "gtk-windows": onDesktop("GTK 3: open windows", "windows", [10, 100]),
};
