import { h, plain, toast } from "./dom.js";
import { ask } from "./link.js";

const date = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {{ id: string, name: string, time_ms: number }} session */
const row = ({ id, name, time_ms }) =>
  h(
    "a",
    { href: `#session/${id}` },
    h("b", { class: "grow line" }, plain(name)),
    h("code", { class: "faint" }, id),
    h("time", { class: "faint" }, date.format(time_ms)),
  );

/** The sessions whose journals are kept, from before a restart too. */
export function historyView() {
  const list = h("div", { class: "panel rows" });
  const none = h("p", { class: "faint" }, "No session has run yet.");
  ask("history").then(
    ({ sessions }) => list.append(...(sessions.length > 0 ? sessions.map(row) : [none])),
    toast,
  );
  return h("div", { class: "stack narrow" }, h("h1", {}, "History"), list);
}
