// The person's pointer, keys and wheel, on their way to a session that they have taken over.

import { h, toast } from "./dom.js";
import { ask } from "./link.js";

/** @typedef {{ kind: string, [field: string]: unknown }} Input */
/** @typedef {{ kind: string, message: string, options: string[] }} Prompt */
/** @typedef {{ tabs: { windowID: string, title: string, url: string }[], prompt: Prompt | null }} HandView */

export const leaveKey = "F8";
const namedKey =
  /^(Enter|Tab|Escape|Backspace|Delete|Insert|Home|End|Page(Up|Down)|Arrow\w+|ContextMenu|F([1-9]|1[0-2]))$/;
const pixelsALine = 40;
/** A page can open a dialog or a tab by itself. */
const pollMs = 400;

/** Sends input one batch at a time, because requests that run side by side can overtake each other. */
export class Hand {
  /** @type {Input[]} */
  #queue = [];
  #tab = "";
  #sent = Promise.resolve();
  #due = false;
  #session;
  #onView;

  /**
   * @param {string} session
   * @param {(view: HandView) => void} onView
   * @param {AbortSignal} signal
   */
  constructor(session, onView, signal) {
    this.#session = session;
    this.#onView = onView;
    const poll = setInterval(() => this.flush(), pollMs);
    signal.addEventListener("abort", () => clearInterval(poll));
    this.flush();
  }

  /** @param {Input} input */
  send(input) {
    if (input.kind === "move" && this.#queue.at(-1)?.kind === "move") this.#queue.pop();
    this.#queue.push(input);
    this.flush();
  }

  /** @param {string} tab */
  goTo(tab) {
    this.flush().then(() => {
      this.#tab = tab;
      this.flush();
    });
  }

  /** Resolves once all that has been queued has arrived. */
  flush() {
    if (!this.#due) this.#sent = this.#sent.then(() => this.#post());
    this.#due = true;
    return this.#sent;
  }

  async #post() {
    const request = { session: this.#session, inputs: this.#queue.splice(0), tab: this.#tab };
    this.#due = false;
    this.#tab = "";
    try {
      this.#onView(await ask("hand", request));
    } catch (problem) {
      if (request.inputs.some((input) => input.kind !== "move")) toast(problem);
    }
  }
}

/** @param {KeyboardEvent | MouseEvent} event */
function modifiersOf({ ctrlKey, altKey, shiftKey, metaKey }) {
  return [ctrlKey && "ctrl", altKey && "alt", shiftKey && "shift", metaKey && "meta"].filter(Boolean);
}

/** A field to lay over the live view. Text comes through its `input` events, so that dead keys, input methods
 * and pasting all work.
 * @param {Hand} hand
 * @param {import("./screen.js").LiveScreen} screen
 * @param {() => void} leave
 * @param {AbortSignal} signal */
export function handPad(hand, screen, leave, signal) {
  const pad = h("textarea", {
    class: "cover",
    "aria-label": `The session's window. Keys go to it. ${leaveKey} leaves.`,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  /** @type {Set<number>} */
  const held = new Set();
  /**
   * @param {string} kind
   * @param {MouseEvent} event
   * @param {object} [more]
   */
  const point = (kind, event, more) => {
    event.preventDefault();
    const keys = modifiersOf(event).join("+");
    hand.send({ kind, ...screen.pointOf(event), button: event.button, clicks: event.detail, keys, ...more });
  };
  pad.onmousedown = (event) => {
    if (event.button > 2) return;
    pad.focus({ preventScroll: true });
    held.add(event.button);
    point("press", event);
  };
  // A drag may go on, and end, outside the view.
  addEventListener("mouseup", (event) => held.delete(event.button) && point("release", event), { signal });
  addEventListener("mousemove", (event) => (held.size > 0 || event.target === pad) && point("move", event), {
    signal,
  });
  pad.oncontextmenu = (event) => event.preventDefault();
  pad.onwheel = (event) => {
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : pixelsALine;
    point("wheel", event, { dx: event.deltaX * unit, dy: event.deltaY * unit });
  };

  pad.onkeydown = (event) => {
    const command = (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState("AltGraph");
    const pastes = (event.ctrlKey || event.metaKey) && event.key === "v";
    if (event.isComposing || pastes || !(namedKey.test(event.key) || (command && event.key.length === 1)))
      return;
    event.preventDefault();
    if (event.key === leaveKey) return leave();
    hand.send({
      kind: "key",
      keys: [...modifiersOf(event), event.key === " " ? "Space" : event.key].join("+"),
    });
  };
  const sendText = () => {
    if (pad.value) hand.send({ kind: "text", text: pad.value });
    pad.value = "";
  };
  pad.oninput = (event) => /** @type {InputEvent} */ (event).isComposing || sendText();
  pad.addEventListener("compositionend", sendText);
  return pad;
}
