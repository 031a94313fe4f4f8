// Tasks on native controls and plain text.

import { quoted } from "./tools.js";

const enterText = (tools, goal) => tools.answer(quoted(goal)[0]);

async function checkboxes(tools, goal) {
  const wanted = goal.match(/Select (.*) and click/)[1];
  for (const name of wanted === "nothing" ? [] : wanted.split(", "))
    await tools.fill({ role: "checkbox", name }, true);
  await tools.press();
}

async function fillFields(tools, texts, button) {
  for (const [index, field] of (await tools.role("textbox")).entries()) await tools.fill(field, texts[index]);
  await tools.press(button);
}

export const formSolvers = {
  "click-test": (tools) => tools.click({ role: "button" }),
  "click-button": async (tools, goal) =>
    tools.click(await tools.first((node) => node.role === "button" && node.name === quoted(goal)[0])),
  "click-link": async (tools, goal) =>
    tools.click(await tools.first((node) => node.role !== "text" && node.name === quoted(goal)[0])),
  "click-checkboxes": checkboxes,
  "click-checkboxes-transfer": checkboxes,
  async "click-option"(tools, goal) {
    await tools.click({ role: "radio", name: goal.match(/Select (.*) and click/)[1] });
    await tools.press();
  },
  async "choose-list"(tools, goal) {
    await tools.do("select", { role: "combobox" }, { text: goal.match(/Select (.*) from the list/)[1] });
    await tools.press();
  },
  async "click-scroll-list"(tools, goal) {
    await tools.do(
      "select",
      { role: "listbox" },
      { text: goal.match(/Select (.*) from the scroll/)[1].replaceAll(", ", "\n") },
    );
    await tools.press();
  },
  "enter-text": enterText,
  "enter-text-dynamic": enterText,
  "enter-password": (tools, goal) => fillFields(tools, [quoted(goal)[0], quoted(goal)[0]], "Submit"),
  "login-user": (tools, goal) => fillFields(tools, quoted(goal), "Login"),
  "enter-date": (tools, goal) => tools.answer(goal.replace(/.*(\d\d)\/(\d\d)\/(\d{4}).*/, "$3-$1-$2")),
  "enter-time"(tools, goal) {
    const [, hour, minute, half] = goal.match(/(\d+):(\d\d)\s([AP])M/);
    return tools.answer(`${String((hour % 12) + (half === "P" ? 12 : 0)).padStart(2, "0")}:${minute}`);
  },
  "focus-text": (tools) => tools.click({ role: "textbox" }),
  "unicode-test": async (tools, goal) =>
    tools.click(await tools.first((node) => node.role === "button" && node.name === quoted(goal)[0])),
  async "copy-paste"(tools) {
    const fields = await tools.role("textbox");
    const [source, target] = fields[0].value ? fields : fields.reverse();
    await tools.do("shortcut", source, { keys: "ctrl+a" });
    await tools.do("shortcut", {}, { keys: "ctrl+c" });
    await tools.do("shortcut", target, { keys: "ctrl+v" });
    await tools.press();
  },
  async "read-table"(tools, goal) {
    const cells = await tools.role("cell");
    const key = goal.match(/value of (.*) into/)[1];
    await tools.answer(cells[cells.findIndex((cell) => cell.name === key) + 1].name);
  },
  async "scroll-text"(tools, goal) {
    const words = (await tools.first("textbox")).value.match(/\w+/g);
    await tools.answer(words.at(goal.includes("last") ? -1 : 0));
  },
  async "scroll-text-2"(tools, goal) {
    const { ref } = await tools.first("textbox");
    await tools.call("scroll", { ref, direction: goal.includes("bottom") ? "down" : "up", pages: 20 });
    await tools.press();
  },
  async "simple-arithmetic"(tools) {
    const sum = await tools.first((node) => node.name.endsWith("="));
    const [a, sign, b] = sum.name.split(" ");
    await tools.answer({ "+": +a + +b, "-": a - b, x: a * b }[sign]);
  },
  async "guess-number"(tools) {
    for (let guess = 0, result = "higher"; /higher/i.test(result); guess++) {
      await tools.fill({ role: "spinbutton" }, guess);
      await tools.press();
      result = (await tools.nodes()).some((node) => node.name === "START") ? "" : "higher";
    }
  },
};
