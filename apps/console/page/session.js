import { attempt, button, confirmed, h, plain, setText } from "./dom.js";
import { leaveKey } from "./hand.js";
import { ask, askSlowly, on } from "./link.js";
import { records } from "./records.js";
import { LiveScreen, closePopOut, popOut } from "./screen.js";
import {
  dismissButton,
  hasEnded,
  headline,
  isLive,
  nodeOf,
  placeOf,
  sentence,
  sessions,
  showState,
  stopButton,
} from "./sessions.js";
import { takeOver } from "./takeover.js";

/** @typedef {import("./sessions.js").Session} Session */

const largeSize = 1920;
const mostControls = 200;
/** @type {Record<string, string>} */
const surfaces = { browser: "Agent browser", private: "Private desktop", desktop: "Your desktop" };

/** The window's controls. Pointing at one outlines it in the view.
 * @param {string} id
 * @param {LiveScreen} screen */
function controlStrip(id, screen) {
  const element = h("ul", { class: "strip", "aria-label": "Interactive elements" });
  let [shown, asking, stale] = ["", false, false];
  /** @param {{ role: string, name: string, box: import("./screen.js").Box }} control */
  const chip = ({ role, name, box }) => {
    const one = h("button", { class: "line" }, h("span", { class: "faint" }, role), plain(name));
    one.onpointerenter = one.onfocus = () => screen.mark(box);
    one.onpointerleave = one.onblur = () => screen.mark(null);
    return h("li", {}, one);
  };
  const refresh = async () => {
    for (stale = true; stale && !asking; asking = false) {
      [asking, stale] = [true, false];
      const { controls } = await askSlowly("controls", { session: id }).catch(() => ({ controls: [] }));
      if (shown === (shown = JSON.stringify(controls))) continue;
      element.replaceChildren(...controls.slice(0, mostControls).map(chip));
      screen.mark(null);
    }
  };
  return { element, refresh };
}

/** @param {string} id */
function autopilotSwitch(id) {
  const input = h("input", { type: "checkbox", role: "switch" });
  input.onchange = attempt(async () => {
    const session = /** @type {Session} */ (sessions.get(id));
    const wanted = input.checked;
    input.checked = session.autopilot;
    const site = URL.canParse(session.url) ? new URL(session.url).host : "";
    const { agents } = wanted ? await ask("settings") : { agents: {} };
    const profile = agents[session.agent]?.profile;
    const account = profile
      ? `the accounts signed in to the browser profile “${profile}”`
      : "any account that is signed in there";
    const warning = `The agent “${session.agent}” will act without asking you, in ${site || "its browser"} and on any site that it goes to next, using ${account}. It may send or delete things.`;
    if (wanted && !(await confirmed("Switch autopilot on?", warning, "Switch on"))) return;
    await ask("autopilot", { session: id, on: wanted });
  });
  return { input, element: h("label", { class: "row" }, input, "Autopilot") };
}

/** The live view with its address, and the person's controls while they have taken over.
 * @param {string} id
 * @param {() => void} leave
 * @param {AbortSignal} signal */
function makeStage(id, leave, signal) {
  const screen = new LiveScreen(id, largeSize, signal);
  const pop = button("", () => popOut(screen, signal), "cover");
  pop.ariaLabel = pop.title = "Picture-in-picture";
  screen.element.append(pop);
  const [surface, place, url] = [
    h("b"),
    h("span", { class: "line" }),
    h("span", { class: "grow line faint" }),
  ];
  const address = h("div", { class: "row address" }, surface, place, url);
  const strip = controlStrip(id, screen);
  const hint = h("p", { class: "hint" });
  const element = h(
    "section",
    { class: "panel stage", "aria-label": "Window" },
    address,
    screen.element,
    strip.element,
    hint,
  );
  /** @type {(ReturnType<typeof takeOver> & { ended: AbortController }) | null} */
  let hand = null;

  /** @param {Session | undefined} session */
  const update = (session) => {
    const taken = session?.state === "taken_over";
    const byHand = taken && session.surface !== "desktop" && session.surface !== "";
    if (byHand && !hand) {
      const ended = new AbortController();
      hand = { ...takeOver(id, screen, leave, AbortSignal.any([signal, ended.signal])), ended };
      if (session.surface === "browser") element.prepend(hand.toolbar);
      closePopOut();
    } else if (!byHand && hand) {
      hand.ended.abort();
      hand.toolbar.remove();
      hand = null;
    }
    element.hidden = !session;
    if (!session) return;
    hand?.update(session);
    address.hidden = Boolean(hand?.toolbar.parentNode);
    element.classList.toggle("taken", taken);
    element.classList.toggle("ended", hasEnded(session));
    setText(surface, nodeOf(session) + (surfaces[session.surface] ?? "No window yet"));
    setText(place, session.url ? session.title : placeOf(session));
    setText(url, session.url);
    setText(
      hint,
      byHand
        ? `The agent is paused. Your pointer and keys go to this window and are not recorded. ${leaveKey} takes the keyboard back.`
        : "The agent is paused. Work in the window itself, then release.",
    );
    hint.hidden = !taken;
    pop.hidden = taken || !isLive(session);
    strip.element.hidden = pop.hidden;
    if (!strip.element.hidden) strip.refresh();
  };
  on("lost", () => hand && update(undefined), signal);
  return { element, update, flush: () => hand?.flush() };
}

/** One session, running or past.
 * @param {string} id
 * @param {AbortSignal} signal */
export function sessionView(id, signal) {
  const [title, status, pill] = [
    h("h1", { class: "line" }),
    h("p", { class: "line faint" }),
    h("span", { class: "pill", role: "status" }),
  ];
  const stage = makeStage(id, () => release.focus(), signal);
  const autopilot = autopilotSwitch(id);
  const watch = button("Watch on desktop", () => ask("preview", { session: id }));
  const take = button("Take over", () => ask("takeover", { session: id, taken: true }), "primary");
  const release = button(
    "Release",
    async () => {
      await stage.flush();
      await ask("takeover", { session: id, taken: false });
    },
    "primary",
  );
  const [stop, dismiss] = [stopButton(id), dismissButton(id)];

  const [nextLabel, next] = [h("h2", { class: "label" }, "Next action"), h("p", {}, "None proposed yet")];
  const proposal = h("section", { class: "panel next" }, nextLabel, next);
  const side = records(id, signal, ({ kind, text }) => {
    if (kind === "proposal") setText(next, sentence(text));
    if (kind === "proposal") setText(nextLabel, "Next action");
    if (kind === "verification" || (kind === "error" && next.textContent !== "None proposed yet"))
      setText(nextLabel, "Last proposed action");
  });
  const body = h("div", {}, stage.element, h("div", { class: "side" }, proposal, side));

  const update = () => {
    const session = sessions.get(id);
    const taken = session?.state === "taken_over";
    setText(title, session ? headline(session) : `Session ${id}`);
    title.title = title.textContent ?? "";
    setText(status, session ? sentence(session.status) : "A past session");
    if (session) showState(pill, session);
    pill.hidden = !session;
    proposal.hidden = watch.hidden = !isLive(session);
    autopilot.element.hidden = !isLive(session) || !(session?.surface === "browser" || session?.autopilot);
    autopilot.input.checked = session?.autopilot ?? false;
    take.hidden = !isLive(session) || taken;
    release.hidden = !taken;
    stop.hidden = !session || hasEnded(session);
    dismiss.hidden = !session || !hasEnded(session);
    body.className = session ? "split" : "";
    stage.update(session);
  };
  on("sessions", update, signal);
  // The take-over's controls can take the keyboard only once they are on the page.
  queueMicrotask(update);
  const heading = h("div", { class: "grow" }, h("div", { class: "row" }, title, pill), status);
  return h(
    "div",
    { class: "stack" },
    h("div", { class: "row wrap" }, heading, autopilot.element, watch, take, release, stop, dismiss),
    body,
  );
}
