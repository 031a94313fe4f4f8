// Notices changes, and follows the timers and animations that an input started.

import { forgetAnswers, noteAnswer, startNotingAnswers } from "./answers.js";
import { forgetStacks, noteInStacks } from "./stacks.js";
import { passwordFields } from "./values.js";

/** The longest timers that are waited for, in milliseconds: after an input, and while the page loads. */
const LONGEST_TIMER = 500;
const LONGEST_TIMER_ON_LOAD = 100;
const LONGEST_ANIMATION = 1000;
/** A timer that sets itself again is followed this often, or, if it drives an animation, this long. */
const MOST_REPEATS = 3;
const LONGEST_LOOP = 700;
const FRAME = 20;
/** How long a timer that ran with no input behind it is taken for part of the page's routine. */
const ROUTINE_MEMORY = 3000;
const MOST_CHANGES = 20;
const LARGEST_CHANGE = 500;
const ROOTS_BETWEEN_SWEEPS = 10_000;
/** Animating these changes nothing that a read gives. */
const PAINT_ONLY =
  /color|shadow|outline|background|fill|stroke|filter|decoration|radius|^(offset|computedOffset|easing|composite)$/i;

/** The binding through which Offstage hears of a change. It exists only in the isolated world. */
const signal = () => Reflect.get(globalThis, "offstageSignal")?.(document.title);

let signalled = false;
let lastTitle = "";
let longestTimer = LONGEST_TIMER_ON_LOAD;
let armedAt = 0;
let mutations = 0;
let needsFrames = false;
/** @type {Set<Element>} */
let changes = new Set();
/** @type {Element[]} */
let lastChanges = [];
/** When each timer that is waited for is due. @type {Map<string, number>} */
const timers = new Map();
/** @type {Map<string, {first: number, count: number}>} */
const repeats = new Map();
/** @type {Map<string, number>} */
const routine = new Map();

/** Grows with every sign of change, so that what was worked out since the last can be used again. */
export let generation = 0;

function noteChange() {
  generation++;
  if (signalled && document.title === lastTitle) return;
  signalled = true;
  lastTitle = document.title;
  signal();
}

/** Takes what happens from now until the next read of the view for the doing of an input. */
export function arm() {
  if (longestTimer !== LONGEST_TIMER) {
    repeats.clear();
    forgetAnswers();
    armedAt = performance.now();
  }
  longestTimer = LONGEST_TIMER;
  noteChange();
}

/**
 * Begins a new read of the view, and gives the small parts of the page that the input changed.
 * @param {boolean} again
 */
export function takeChanges(again) {
  if (again) return lastChanges;
  signalled = false;
  longestTimer = -1;
  timers.clear();
  lastChanges = [...changes].filter(
    (element) => element.isConnected && (element.textContent ?? "").length <= LARGEST_CHANGE,
  );
  changes = new Set();
  return lastChanges;
}

const observer = new MutationObserver((records) => {
  mutations++;
  for (const record of records) {
    const { type, target, addedNodes, attributeName, oldValue } = record;
    noteAnswer(record);
    noteInStacks(record);
    if (attributeName === "type" && oldValue === "password" && target instanceof Element)
      passwordFields.add(target);
    if (longestTimer !== LONGEST_TIMER || changes.size >= MOST_CHANGES) continue;
    for (const node of type === "childList" ? addedNodes : [target]) {
      const element = node instanceof Element ? node : node.parentElement;
      if (element && !element.matches("html, body")) changes.add(element);
    }
  }
  noteChange();
});

/** @type {WeakSet<Node>} */
const watched = new WeakSet();
/** @type {WeakRef<Document | ShadowRoot>[]} */
let roots = [];

export function watchedRoots() {
  roots = roots.filter((root) => root.deref());
  return roots.flatMap((root) => root.deref() ?? []);
}

/** @param {Document | ShadowRoot} root */
export function watch(root) {
  if (watched.has(root)) return;
  watched.add(root);
  if (roots.push(new WeakRef(root)) % ROOTS_BETWEEN_SWEEPS === 0) watchedRoots();
  observer.observe(root, {
    subtree: true,
    childList: true,
    characterData: true,
    characterDataOldValue: true,
    attributes: true,
    attributeOldValue: true,
  });
}

/**
 * Hears from timers.js, which runs in the page's own world.
 * @param {Event} event
 */
function noteTimer(event) {
  const [id, delayText, signature, direct] = String(/** @type {CustomEvent} */ (event).detail).split(" ");
  const delay = Number(delayText);
  const now = performance.now();
  if (!signature) {
    timers.delete(id);
    return;
  }
  if (!(delay <= LONGEST_TIMER)) return;
  const repeat = repeats.get(signature) ?? { first: now, count: 0 };
  const loops = delay <= FRAME ? now - repeat.first > LONGEST_LOOP : repeat.count >= MOST_REPEATS;
  const isRoutine = now - (routine.get(signature) ?? -Infinity) < ROUTINE_MEMORY;
  if (delay > longestTimer || (!direct && (loops || isRoutine))) {
    if (routine.size > 1000) routine.clear();
    routine.set(signature, now);
    return;
  }
  if (!direct) repeats.set(signature, { ...repeat, count: repeat.count + 1 });
  if (id.startsWith("frame")) needsFrames = true;
  else timers.set(id, now + delay);
}

export function startWatching() {
  watch(document);
  startNotingAnswers();
  addEventListener("resize", forgetStacks);
  document.addEventListener(
    "load",
    ({ target }) => target instanceof HTMLLinkElement && forgetStacks(),
    true,
  );
  addEventListener("offstage-timer", noteTimer);
  for (const type of ["pointermove", "pointerdown", "keydown", "beforeinput", "wheel", "drop", "change"]) {
    addEventListener(type, (event) => event.isTrusted && (type !== "change" || longestTimer > 0) && arm(), {
      capture: true,
      passive: true,
    });
  }
  for (const type of ["input", "toggle", "scroll", "transitionend", "animationend", "resize", "load"]) {
    addEventListener(type, noteChange, { capture: true, passive: true });
  }
}

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** A frame that is out of view gets no animation frames. */
const nextFrame = () => Promise.race([new Promise(requestAnimationFrame), sleep(100)]);

/** Resolves when what was done has been drawn, and scroll listeners and observers have heard of it. */
export async function drawn() {
  await nextFrame();
  await nextFrame();
}

/** @param {Animation} animation */
function isWorthWaitingFor({ effect, playState, startTime, currentTime }) {
  if (playState !== "running" || !(effect instanceof KeyframeEffect)) return false;
  if (startTime !== null && Number(startTime) < armedAt - FRAME) return false;
  if (Number(effect.getComputedTiming().endTime) - Number(currentTime) > LONGEST_ANIMATION) return false;
  return effect
    .getKeyframes()
    .some((frame) => Object.keys(frame).some((property) => !PAINT_ONLY.test(property)));
}

/**
 * Resolves when the timers and animations that the input started are over.
 * @param {{limit: number}} request
 */
export async function rest({ limit }) {
  const start = performance.now();
  for (let busyTurns = 0; performance.now() - start < limit;) {
    const before = mutations;
    // The page's timers that are due by now run before this one.
    const now = performance.now();
    await sleep(0);
    for (const [id, due] of timers) if (due <= now) timers.delete(id);
    if (needsFrames || (longestTimer === LONGEST_TIMER && document.getAnimations().some(isWorthWaitingFor))) {
      needsFrames = false;
      await nextFrame();
    } else if (timers.size > 0) {
      await sleep(Math.min(FRAME, Math.min(...timers.values()) - now));
    } else if (mutations === before || ++busyTurns > MOST_REPEATS) {
      return;
    }
  }
}
