import { button, h, plain } from "./dom.js";
import { downloadRows } from "./downloads.js";
import { ask, askSlowly, on } from "./link.js";
import { isLive, sentence, sessions } from "./sessions.js";

/** @typedef {{ session: string, number: number, time_ms: number, kind: string, text: string }} Entry */

/** @type {Record<string, string>} */
const kinds = {
  start: "Start",
  observation: "Look",
  proposal: "Propose",
  decision: "Decide",
  input: "Act",
  verification: "Verify",
  error: "Error",
  end: "End",
};
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" });
const nearEndPixels = 40;

/** A session's feed: its journal, and then what follows.
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {(entry: Entry) => void} onEntry */
function feedOf(id, signal, onEntry) {
  const list = h("ol", { class: "lines feed", "aria-label": "Feed", tabindex: "0" });
  let last = 0;
  /** Events that come while the journal is being fetched. @type {Entry[] | null} */
  let early = null;
  /** @param {Entry[]} entries */
  const add = (entries) => {
    const atEnd = list.scrollHeight - list.scrollTop - list.clientHeight < nearEndPixels;
    for (const entry of entries) {
      if (entry.number <= last) continue;
      last = entry.number;
      const cells = [h("time", {}, clock.format(entry.time_ms)), h("b", {}, kinds[entry.kind] ?? entry.kind)];
      list.append(h("li", { class: entry.kind }, ...cells, h("span", {}, plain(entry.text))));
      onEntry(entry);
    }
    if (atEnd) list.scrollTop = list.scrollHeight;
  };
  const load = async () => {
    early ??= [];
    // A session that is queued has no journal yet.
    const { entries } = await ask("log", { session: id }).catch(() => ({ entries: [] }));
    add([...entries, ...(early ?? [])]);
    early = null;
  };
  on("feed", (entry) => entry.session === id && (early ? early.push(entry) : add([entry])), signal);
  on("status", load, signal);
  load();
  return list;
}

/**
 * @param {string} id
 * @param {string} kind
 */
async function rowsOf(id, kind) {
  const session = sessions.get(id);
  if (kind === "downloads") return downloadRows({ session: id, node: session?.node ?? "local" });
  if (!isLive(session)) return [h("li", { class: "faint" }, "This is kept only while the session runs.")];
  const { lines } = await askSlowly("evidence", { session: id, kind });
  return lines.map((/** @type {string} */ line) => h("li", {}, h("code", {}, plain(line))));
}

/** The feed, and beside it what the session's tabs did.
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {(entry: Entry) => void} onEntry */
export function records(id, signal, onEntry) {
  const evidence = h("ul", { class: "lines", "aria-label": "Evidence", tabindex: "0", hidden: "" });
  let shown = "feed";
  const refresh = async () => {
    const kind = shown;
    if (kind === "feed") return;
    const rows = await rowsOf(id, kind);
    if (kind === shown) evidence.replaceChildren(...rows);
  };
  const feed = feedOf(id, signal, (entry) => {
    onEntry(entry);
    if (entry.kind === "verification") refresh().catch(() => {});
  });
  const tabs = ["feed", "downloads", "network", "console"].map((kind) => {
    const tab = button(sentence(kind), () => {
      shown = kind;
      for (const other of tabs) other.ariaPressed = String(other === tab);
      feed.hidden = kind !== "feed";
      evidence.hidden = kind === "feed";
      evidence.replaceChildren();
      return refresh();
    });
    tab.ariaPressed = String(kind === shown);
    return tab;
  });
  return h(
    "section",
    { class: "panel records", "aria-label": "Records" },
    h("div", { class: "tabs" }, ...tabs),
    feed,
    evidence,
  );
}
