import { attempt, h, plain, setText } from "./dom.js";
import { ask, on } from "./link.js";
import { LiveScreen } from "./screen.js";
import {
  dismissButton,
  hasEnded,
  headline,
  nodeOf,
  placeOf,
  sentence,
  sessions,
  showState,
  stopButton,
} from "./sessions.js";

const tileSize = 640;

function composer() {
  const goal = h("input", {
    class: "grow",
    placeholder: "Describe a task for an agent to do in the background",
    "aria-label": "Goal",
    required: "",
  });
  const form = h(
    "form",
    { class: "panel row composer" },
    goal,
    h("button", { class: "primary" }, "Start task"),
  );
  form.onsubmit = attempt(async () => {
    await ask("do", { goal: goal.value });
    goal.value = "";
  });
  return form;
}

/**
 * @param {string} id
 * @param {AbortSignal} viewEnded
 */
function makeTile(id, viewEnded) {
  const gone = new AbortController();
  const screen = new LiveScreen(id, tileSize, AbortSignal.any([viewEnded, gone.signal]));
  const link = h("a", { href: `#session/${id}` });
  const pill = h("span", { class: "pill" });
  const status = h("p", { class: "line" });
  const place = h("p", { class: "line faint" });
  const [stop, dismiss] = [stopButton(id), dismissButton(id)];
  const element = h(
    "article",
    { class: "panel tile" },
    screen.element,
    h(
      "div",
      { class: "about" },
      h("div", { class: "row" }, h("h2", { class: "grow line" }, link), pill),
      h("div", { class: "row" }, h("div", { class: "grow" }, status, place), stop, dismiss),
    ),
  );
  /** @param {import("./sessions.js").Session} session */
  const update = (session) => {
    setText(link, headline(session));
    element.ariaLabel = link.title = plain(headline(session));
    setText(status, sentence(session.status));
    setText(place, nodeOf(session) + (placeOf(session) || `Agent: ${session.agent}`));
    showState(pill, session);
    element.dataset.state = session.state;
    element.classList.toggle("ended", hasEnded(session));
    stop.hidden = hasEnded(session);
    dismiss.hidden = !hasEnded(session);
  };
  return { element, update, gone };
}

/** Every session as a live tile. Tiles keep their order, so that no Stop moves under the pointer.
 * @param {AbortSignal} signal */
export function overview(signal) {
  /** @type {Map<string, ReturnType<typeof makeTile>>} */
  const tiles = new Map();
  const grid = h("section", { class: "tiles", "aria-label": "Sessions" });
  const empty = h(
    "div",
    { class: "panel empty" },
    h("h2", {}, "No agent is at work"),
    h(
      "p",
      {},
      "Start a task above, or connect an agent with ",
      h("code", {}, "offstage mcp"),
      ". It will appear here, live.",
    ),
  );
  const update = () => {
    for (const [id, tile] of tiles) {
      if (sessions.has(id)) continue;
      tile.gone.abort();
      tile.element.remove();
      tiles.delete(id);
    }
    // What is still at work comes first among those that are added together.
    for (const session of [...sessions.values()].sort((a, b) => Number(hasEnded(a)) - Number(hasEnded(b)))) {
      const tile = tiles.get(session.id) ?? makeTile(session.id, signal);
      if (!tiles.has(session.id)) grid.append(tile.element);
      tiles.set(session.id, tile);
      tile.update(session);
    }
    empty.hidden = tiles.size > 0;
  };
  on("sessions", update, signal);
  update();
  return h("div", { class: "stack" }, composer(), empty, grid);
}
