// Tasks on controls that a page builds itself.

import { quoted } from "./tools.js";

const MONTHS = "January February March April May June July August September October November December".split(
  " ",
);

const named = (name) => (node) => node.name === name;

/** Opens each section in turn until the link shows. */
async function findLinkBehind(tools, goal) {
  const isLink = (node) => node.name === quoted(goal)[0] && node.states.includes("clickable");
  for (const section of await tools.role("tab")) {
    if ((await tools.nodes(isLink)).length > 0) break;
    await tools.click(section);
  }
  await tools.click(await tools.first(isLink));
}

async function openEmail(tools, goal) {
  const sender = goal.match(/email by (\S+)/)[1];
  await tools.click(await tools.first((node) => node.name === sender && node.box[1] >= 50, { all: true }));
}

const clickIcon = async (tools, hint) => tools.click(await tools.first((node) => node.value?.includes(hint)));

export const widgetSolvers = {
  "click-dialog": (tools) => tools.press("Close"),
  "click-dialog-2": (tools, goal) => tools.press(quoted(goal)[0] === "x" ? "Close" : quoted(goal)[0]),
  "click-tab": (tools, goal) => tools.click({ role: "tab", name: goal.match(/Tab #\d/)[0] }),
  "click-tab-2": findLinkBehind,
  "click-collapsible-2": findLinkBehind,
  async "click-collapsible"(tools) {
    await tools.click(await tools.first("tab"));
    await tools.press();
  },
  async "click-menu"(tools, goal) {
    const path = goal.replace("Select ", "").split(">");
    for (const name of path.slice(0, -1)) await tools.do("hover", { role: "menuitem", name });
    await tools.click({ role: "menuitem", name: path.at(-1) });
  },
  async "navigate-tree"(tools, goal) {
    const opened = new Set();
    const wanted = (node) => node.name === quoted(goal)[0];
    while ((await tools.nodes(wanted)).length === 0) {
      const folder = await tools.first(
        (node) => node.value?.includes("expandable-hitarea") && !opened.has(node.ref),
      );
      opened.add(folder.ref);
      await tools.click(folder);
    }
    await tools.click(await tools.first(wanted));
  },
  async "choose-date"(tools, goal) {
    const [, month, day] = goal.match(/(\d+)\/(\d+)\//).map(Number);
    await tools.click({ role: "textbox" });
    while ((await tools.nodes((node) => node.name.startsWith(MONTHS[month - 1]))).length === 0)
      await tools.click("Prev");
    await tools.click({ role: "link", name: String(day) });
    await tools.press();
  },
  async "use-autocomplete"(tools, goal) {
    const [start, end = ""] = quoted(goal);
    await tools.do("type", { role: "textbox" }, { text: start });
    await tools.click(
      await tools.first((node) => node.name.startsWith(start) && node.name.endsWith(end), { all: true }),
    );
    await tools.press();
  },
  async "use-slider"(tools, goal) {
    const shown = Number((await tools.first((node) => /^-?\d+$/.test(node.name))).name);
    const steps = goal.match(/-?\d+/)[0] - shown;
    const handle = await tools.first((node) => node.value?.includes("ui-slider-handle"));
    for (let step = 0; step < Math.abs(steps); step++)
      await tools.do("shortcut", handle, { keys: steps > 0 ? "Right" : "Left" });
    await tools.press();
  },
  async "use-spinner"(tools, goal) {
    const wanted = Number(goal.match(/-?\d+/)[0]);
    const arrow = await tools.first((node) =>
      node.value?.includes(wanted > 0 ? "spinner-up" : "spinner-down"),
    );
    for (let step = 0; step < Math.abs(wanted); step++) await tools.click(arrow);
    await tools.press();
  },
  async "use-colorwheel"(tools, goal) {
    // prettier-ignore
    const colours = { red: "FF0000", green: "008000", blue: "0000FF", yellow: "FFFF00", cyan: "00FFFF", magenta: "FF00FF", white: "FFFFFF",
      black: "000000", gray: "808080", grey: "808080", silver: "C0C0C0", maroon: "800000", olive: "808000", lime: "00FF00", aqua: "00FFFF",
      teal: "008080", navy: "000080", purple: "800080", orange: "FFA500", pink: "FFC0CB" };
    await tools.fill({ role: "textbox" }, colours[goal.split(" ")[1]]);
    await tools.do("shortcut", {}, { keys: "Escape" });
    await tools.press();
  },
  async "search-engine"(tools, goal) {
    const place = Number(goal.match(/the (\d+)\w\w search/)[1]) - 1;
    await tools.fill({ role: "textbox" }, quoted(goal)[0]);
    await tools.press("Search");
    if (place >= 3) await tools.click({ role: "link", name: String(Math.floor(place / 3) + 1) });
    await tools.click((await tools.role("link"))[place % 3]);
  },
  async "email-inbox-delete"(tools, goal) {
    await openEmail(tools, goal);
    await clickIcon(tools, "trash");
  },
  async "email-inbox-reply"(tools, goal) {
    await openEmail(tools, goal);
    await tools.click(await tools.first(named("Reply"), { all: true }));
    await tools.fill({ role: "textbox" }, quoted(goal)[0]);
    await clickIcon(tools, "send-reply");
  },
  async terminal(tools, goal) {
    const extension = goal.match(/extension (\.\w+)/)?.[1];
    await tools.click(await tools.first((node) => node.name.includes("user$")));
    await tools.do("type", {}, { text: "ls\n" });
    const lines = await tools.nodes();
    const files = lines[lines.findLastIndex((node) => / ls$|^ls$/.test(node.name)) + 1].name.split(" ");
    await tools.do(
      "type",
      {},
      { text: `rm ${files.find((file) => (extension ? file.endsWith(extension) : !file.includes(".")))}\n` },
    );
  },
  async "text-editor"(tools, goal) {
    const editor = await tools.first("textbox");
    const word = goal.match(/give the text (\S+)/)?.[1];
    const key = (keys) => tools.do("shortcut", editor, { keys });
    await key(word ? "ctrl+Home" : "ctrl+a");
    if (word) {
      const steps = [
        ...Array(editor.value.indexOf(word)).fill("Right"),
        ...Array(word.length).fill("shift+Right"),
      ];
      await tools.call("perform_sequence", { steps: steps.map((keys) => ({ action: "shortcut", keys })) });
    }
    const [, kind, style] = goal.match(/the (style|color) (\w+)/);
    if (kind === "style") {
      await clickIcon(tools, `ql-${style.replace(/s$|d(?<=underlined)$/, "")}`);
    } else {
      await clickIcon(tools, "ql-picker-label");
      const swatches = await tools.nodes((node) => node.value?.includes("ql-picker-item"));
      await tools.click(
        swatches[["black", "red", "orange", "yellow", "green", "blue", "purple"].indexOf(style)],
      );
    }
    await tools.press();
  },
};
