import { execFile } from "node:child_process";

/** The words in double quotes in a goal. */
export const quoted = (goal) => [...goal.matchAll(/"([^"]*)"/g)].map((match) => match[1]);

export const centre = ({ box: [x, y, width, height] }) => ({
  x: Math.round(x + width / 2),
  y: Math.round(y + height / 2),
});

/** All that a solver has: Offstage's tools, through `offstage call`. */
export class Tools {
  log = [];

  constructor(program) {
    this.program = program;
  }

  async call(tool, args = {}) {
    const output = await new Promise((resolve) => {
      execFile(this.program, ["call", tool, JSON.stringify(args), "--json"], (error, out) => resolve(out));
    });
    const result = JSON.parse(output);
    this.log.push(result.text);
    if (result.outcome === "error") throw new Error(result.text);
    return result;
  }

  /** The elements below the goal, which fills the top 50 pixels. */
  async nodes(test = () => true, args = {}) {
    const { nodes } = await this.call("read_screen_ax", args);
    const goal = nodes.findIndex((node) => node.role === "text");
    return nodes.filter((node, index) => index !== goal && test(node));
  }

  role(role) {
    return this.nodes((node) => node.role === role);
  }

  async first(test, args) {
    const [node] = await this.nodes(typeof test === "string" ? (each) => each.role === test : test, args);
    if (!node) throw new Error(`nothing matches ${test}`);
    return node;
  }

  /** A target is a name, a node or the tool's own arguments. */
  do(action, target = {}, args = {}) {
    const aim = typeof target === "string" ? { name: target } : target.ref ? { ref: target.ref } : target;
    return this.call("perform", { action, ...aim, ...args });
  }

  click(target) {
    return this.do("click", target);
  }

  fill(target, text) {
    return this.do("fill", target, { text: String(text) });
  }

  press(name = "Submit") {
    return this.click({ role: "button", name });
  }

  async answer(text) {
    await this.fill((await this.role("textbox")).at(-1), text);
    await this.press();
  }
}
