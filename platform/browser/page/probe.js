// What a script cannot see and the DevTools protocol can: listeners, closed shadow roots, and which frame an
// `iframe` holds. The script lists the elements that it has doubts about, and Offstage answers.

import { closedRoots, shadowOf, tagOf } from "./dom.js";

const SHADOW_HOSTS = /^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$/;

/** The elements that listen for a press of the pointer. @type {WeakSet<Element>} */
export const listening = new WeakSet();

/** @type {WeakMap<Element, string>} */
export const frameIds = new WeakMap();

/** @type {WeakSet<Element>} */
const met = new WeakSet();
/** @type {WeakSet<Element>} */
const asked = new WeakSet();
/** @type {Element[]} */
let doubtful = [];
let metNew = false;

/** @param {Element} element */
export const isFrame = (element) => /^(iframe|frame)$/.test(tagOf(element));

/**
 * Notes an element that an answer rests on.
 * @param {Element} element
 * @param {boolean} thorough Doubt it even if nothing hints at a shadow root. Each doubt costs time.
 */
export function meet(element, thorough) {
  if (!met.has(element)) {
    met.add(element);
    metNew = true;
  }
  if (asked.has(element)) return;
  const tag = tagOf(element);
  const mayHost = tag.includes("-")
    ? element.matches(":defined")
    : SHADOW_HOSTS.test(tag) &&
      (thorough || (!element.firstChild && element.getBoundingClientRect().height > 0));
  if (isFrame(element) || (mayHost && !shadowOf(element))) {
    asked.add(element);
    doubtful.push(element);
  }
}

export const wantsProbe = () => metNew || doubtful.length > 0;

/** @type {Element[]} */
let questions = [];

export function takeDoubts() {
  questions = doubtful;
  doubtful = [];
  metNew = false;
  return questions;
}

/**
 * @param {[number, string][]} frames Indexes into the last doubts, each with the id of its frame.
 * @param {Node[]} nodes Closed shadow roots, and nodes that listen for the pointer.
 */
export function learn(frames, ...nodes) {
  for (const [index, id] of frames) frameIds.set(questions[index], id);
  questions = [];
  for (const node of nodes) {
    // The protocol also reports the listeners of the frames that share this process.
    if (node.ownerDocument !== document) continue;
    if (node instanceof Element) listening.add(node);
    for (let root = node.getRootNode(); root instanceof ShadowRoot; root = root.host.getRootNode()) {
      if (root.mode === "closed") closedRoots.set(root.host, root);
    }
  }
}
