// Finding the part of a very long list that is in view, without measuring every item at every read.

import { childrenOf, lineage, shadowOf, tagOf } from "./dom.js";
import { isEmpty, spanIn } from "./geometry.js";
import { setOf } from "./roles.js";

const LONG_LIST = 500;
/** Items to take beyond each edge of the view. */
const MARGIN = 3;
const TEXT_BLOCKS = setOf("p pre table h1 h2 h3 h4 h5 h6 dt svg select");

/**
 * A list's items. Those that are `stacked` lie each under the last, and show nothing outside their boxes.
 * @typedef {{places: Map<Element, number>, stacked: Element[], strays: Set<Element>}} Stack
 */

/** Null for a list with words between its items. @type {Map<Element, Stack | null>} */
const stacks = new Map();

/**
 * Whether a block that is out of view holds something that is fixed in view, as a footer may hold a banner.
 * @param {Element} block
 * @param {boolean} evenHidden
 * @returns {boolean}
 */
export function holdsFixed(block, evenHidden = false) {
  if (TEXT_BLOCKS.has(tagOf(block))) return false;
  for (let child = (shadowOf(block) ?? block).firstElementChild; child; child = child.nextElementSibling) {
    const fixed = getComputedStyle(child).position === "fixed";
    if (fixed ? evenHidden || child.checkVisibility() : holdsFixed(child, evenHidden)) return true;
  }
  return false;
}

/** @param {Element} list */
function survey(list) {
  /** @type {Stack} */
  const stack = { places: new Map(), stacked: [], strays: new Set() };
  let bottom = -Infinity;
  for (const item of childrenOf(list)) {
    if (!(item instanceof Element)) {
      if (item.nodeValue?.trim()) return null;
      continue;
    }
    const { display, position } = getComputedStyle(item);
    if (display === "inline" || display === "contents") return null;
    stack.places.set(item, stack.places.size);
    const box = item.getBoundingClientRect();
    const inFlow =
      (position === "static" || position === "relative") && !isEmpty(box) && box.top >= bottom - 1;
    if (inFlow && item.scrollHeight <= box.height + 2 && !holdsFixed(item, true)) {
      stack.stacked.push(item);
      bottom = box.bottom;
    } else {
      stack.strays.add(item);
    }
  }
  return stack;
}

export const forgetStacks = () => stacks.clear();

/**
 * A change inside an item makes a stray of it. One to the list itself, or to what styles it, needs a new survey.
 * @param {MutationRecord} record
 */
export function noteInStacks({ type, target, addedNodes, removedNodes }) {
  if (stacks.size === 0) return;
  const element = target instanceof Element ? target : target.parentElement;
  const styles = (/** @type {Node} */ node) => /^(style|link)$/i.test(node.nodeName);
  if (!element || [element, ...addedNodes, ...removedNodes].some(styles)) return forgetStacks();
  const line = lineage(element);
  for (const [list, stack] of stacks) {
    const level = line.indexOf(list);
    if (level > 0) stack?.strays.add(line[level - 1]);
    if (level === 0 || !list.isConnected || (type === "attributes" && element.contains(list)))
      stacks.delete(list);
  }
}

/**
 * An element's children, less those of a long list that cannot show in `clip`.
 * @param {Element} list
 * @param {import("./geometry.js").Box} clip
 * @param {Set<Element>} wanted To be kept in any case.
 */
export function childrenNear(list, clip, wanted) {
  if (!stacks.has(list) && list.childElementCount >= LONG_LIST) stacks.set(list, survey(list));
  const stack = stacks.get(list);
  if (!stack) return childrenOf(list);
  const { places, stacked, strays } = stack;
  const span = spanIn(clip, stacked.length, (index) => stacked[index].getBoundingClientRect());
  if (!span) {
    stacks.delete(list);
    return childrenOf(list);
  }
  const near = new Set([
    ...stacked.slice(Math.max(0, span.first - MARGIN), span.end + MARGIN),
    ...strays,
    ...wanted,
  ]);
  return [...near]
    .filter((item) => places.has(item))
    .sort((a, b) => Number(places.get(a)) - Number(places.get(b)));
}
