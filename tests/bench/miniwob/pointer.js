// Tasks on drawings, and on dragging.

import { centre, quoted } from "./tools.js";

const drag = (tools, from, to) => tools.do("drag", from, { to });
const inArea = (node) => node.box[1] >= 50;

export const pointerSolvers = {
  async "click-button-sequence"(tools) {
    await tools.press("ONE");
    await tools.press("TWO");
  },
  async "ascending-numbers"(tools) {
    // The numbers are blanked after the first click.
    const numbers = await tools.nodes((node) => /^\d$/.test(node.name));
    for (const number of numbers.sort((a, b) => a.name - b.name)) await tools.click(centre(number));
  },
  async "grid-coordinate"(tools, goal) {
    await tools.click(await tools.first((node) => node.value?.startsWith(`#${goal.match(/\(.*\)/)[0]}`)));
  },
  async "click-pie"(tools, goal) {
    await tools.click("+");
    await tools.click(await tools.first((node) => node.name === quoted(goal)[0] && inArea(node)));
  },
  async "drag-box"(tools) {
    await drag(tools, "s", centre(await tools.first((node) => node.name === "L")));
    await tools.press();
  },
  async "drag-items"(tools, goal) {
    const items = await tools.role("listitem");
    const from = items.findIndex((item) => goal.startsWith(`Drag ${item.name} `));
    const places = { top: 0, bottom: items.length - 1, up: from - 1, down: from + 1 };
    const place = goal.match(/ (top|bottom|up|down)\b/)?.[1];
    const to = place ? places[place] : goal.match(/(\d)\w\w position/)[1] - 1;
    const { x, y } = centre(items[to]);
    await drag(tools, items[from], { x, y: y + 4 * Math.sign(to - from) });
  },
  async "highlight-text"(tools) {
    const [x, y, width, height] = (await tools.first((node) => node.role === "text" && inArea(node))).box;
    await drag(tools, { x, y: y + 3 }, { x: x + width, y: y + height - 3 });
    await tools.press();
  },
  async "resize-textarea"(tools, goal) {
    const [x, y, width, height] = (await tools.first("textbox")).box;
    const corner = { x: x + width - 4, y: y + height - 4 };
    const axis = goal.includes("width") ? "x" : "y";
    await drag(tools, corner, { ...corner, [axis]: corner[axis] + (goal.includes("larger") ? 20 : -20) });
    await tools.press();
  },
};
