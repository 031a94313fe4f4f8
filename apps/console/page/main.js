import "./approvals.js";
import { attempt, byId, setText } from "./dom.js";
import { historyView } from "./history.js";
import { ask, connect, on } from "./link.js";
import { overview } from "./overview.js";
import { sessionView } from "./session.js";
import { hasEnded, sessions } from "./sessions.js";
import { settingsView } from "./settings.js";

const title = document.title;
let viewEnded = new AbortController();
let started = false;

function route() {
  viewEnded.abort();
  viewEnded = new AbortController();
  const [page, id] = location.hash.slice(1).split("/");
  /** @type {Record<string, (signal: AbortSignal) => HTMLElement>} */
  const views = {
    history: historyView,
    settings: settingsView,
    session: (signal) => sessionView(id, signal),
  };
  byId("view").replaceChildren((Object.hasOwn(views, page) ? views[page] : overview)(viewEnded.signal));
  for (const link of document.querySelectorAll("nav a"))
    link.ariaCurrent = link.getAttribute("href") === `#${page === "session" ? "" : page}` ? "page" : null;
}

/**
 * @param {string} label
 * @param {string} tone
 */
function showConnection(label, tone) {
  setText(byId("connection"), label);
  byId("connection").dataset.tone = tone;
  document.body.classList.toggle("offline", tone !== "good");
}

on("status", () => {
  showConnection("Connected", "good");
  if (!started) route();
  started = true;
});
on("lost", () => showConnection("Reconnecting", "warn"));
on("refused", () => showConnection("This address is out of date: run offstage console", "bad"));
on("waiting", (count) => (document.title = count > 0 ? `(${count}) ${title}` : title));
on("sessions", () => byId("stop-all").toggleAttribute("disabled", [...sessions.values()].every(hasEnded)));
byId("stop-all").onclick = attempt(() => ask("stop", { all: true }));
addEventListener("hashchange", () => {
  route();
  byId("view").focus({ preventScroll: true });
});
connect();
