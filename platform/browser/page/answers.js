// Which words the page changed while it handled an input. A clock ticks in a task of its own, so it is never
// among them.

import { isShown, lineage } from "./dom.js";
import { keyOf } from "./keys.js";
import { runsOfBlock } from "./text.js";

const MOST_ANSWERS = 50;
const INPUT_EVENTS =
  `pointerdown mousedown pointerup mouseup click dblclick contextmenu keydown keyup beforeinput
  input change submit`.split(/\s+/);

/** The outermost event of the latest input. @type {Event | null} */
let handled = null;
/** @type {Set<Element>} */
const rewritten = new Set();
let answeredAt = -Infinity;

export function startNotingAnswers() {
  const note = (/** @type {Event} */ event) => {
    if (event.isTrusted && !handled?.eventPhase) handled = event;
  };
  for (const type of INPUT_EVENTS) addEventListener(type, note, { capture: true, passive: true });
}

export const forgetAnswers = () => rewritten.clear();

/** @param {NodeList} nodes */
const textIn = (nodes) => Array.from(nodes, (node) => node.textContent).join("");

/**
 * Observers hear of a listener's changes as it returns, when its event is still being dispatched.
 * @param {MutationRecord} record
 */
export function noteAnswer({ type, target, oldValue, addedNodes, removedNodes }) {
  if (!handled?.eventPhase || rewritten.size >= MOST_ANSWERS || type === "attributes") return;
  const inPlace = type === "characterData";
  if (inPlace ? oldValue === target.nodeValue : textIn(addedNodes) === textIn(removedNodes)) return;
  const holder = inPlace ? target.parentElement : target;
  if (holder instanceof Element) rewritten.add(holder);
  answeredAt = performance.now();
}

/**
 * The keys of the elements that may be named by those words, and of the runs in the blocks that hold them.
 * @param {{within: number}} input How many milliseconds ago it was sent, at most. It may have gone to another frame.
 */
export function answered({ within }) {
  if (performance.now() - answeredAt > within) return [];
  return [...rewritten].filter(isShown).flatMap((holder) => {
    const around = lineage(holder);
    const block = around.find((at) => !/^(inline|contents)$/.test(getComputedStyle(at).display)) ?? holder;
    const runs = runsOfBlock.get(block) ?? [];
    return [...around.map(keyOf), ...runs.map((_, place) => `${keyOf(block)}t${place}`)];
  });
}
