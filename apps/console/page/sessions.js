// The sessions as the daemon last described them. Emits `sessions` when one changes.

import { button, confirmed, setText } from "./dom.js";
import { ask, emit, on } from "./link.js";

/**
 * @typedef {object} Session
 * @property {string} id
 * @property {string} name
 * @property {keyof typeof states} state
 * @property {string} goal
 * @property {string} status
 * @property {string} agent
 * @property {string} node
 * @property {string} windowID
 * @property {string} surface
 * @property {string} app
 * @property {string} title
 * @property {string} url
 * @property {[number, number] | null} pointer
 * @property {boolean} unsaved_work
 * @property {boolean} autopilot
 */

/** Each state's label and tone. */
const states = {
  queued: ["Queued", ""],
  running: ["Running", "good"],
  waiting_approval: ["Needs approval", "warn"],
  taken_over: ["You have control", "accent"],
  done: ["Done", "good"],
  needs_attention: ["Needs attention", "bad"],
  stopped: ["Stopped", ""],
};

/** @type {Map<string, Session>} */
export const sessions = new Map();

/** @param {Session | undefined} session */
export const isLive = (session) =>
  ["running", "waiting_approval", "taken_over"].includes(session?.state ?? "");

/** @param {Session} session */
export const hasEnded = (session) => !isLive(session) && session.state !== "queued";

/** @param {Session} session */
export const headline = (session) => session.goal || session.name;

/** What goes before a remote session's place. @param {Session} session */
export const nodeOf = ({ node }) => (node === "local" ? "" : `Node ${node} · `);

/** @param {{ app: string, title: string }} place */
export const placeOf = ({ app, title }) => [...new Set([app, title])].filter(Boolean).join(" · ");

/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * @param {HTMLElement} pill
 * @param {Session} session
 */
export function showState(pill, session) {
  const [label, tone] = states[session.state];
  setText(pill, label);
  pill.dataset.tone = tone;
}

/** @param {string} id */
export const stopButton = (id) => button("Stop", () => ask("stop", { session: id }), "danger");

/** @param {string} id */
export const dismissButton = (id) =>
  button("Dismiss", async () => {
    const warning = "A window with unsaved work is kept for this session. Dismissing it discards that work.";
    if (sessions.get(id)?.unsaved_work && !(await confirmed("Discard unsaved work?", warning, "Discard")))
      return;
    await ask("dismiss", { session: id });
  });

on("status", (status) => {
  sessions.clear();
  for (const session of status.sessions) sessions.set(session.id, session);
  emit("sessions");
});
on("session", (session) => {
  sessions.set(session.id, session);
  emit("sessions");
});
on("dismissed", ({ id }) => {
  sessions.delete(id);
  emit("sessions");
});
