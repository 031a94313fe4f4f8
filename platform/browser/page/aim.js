// Where the pointer must go for a target to receive it.

import { Refusal, holds, isShown, lineage, parentOf, shadowOf } from "./dom.js";
import {
  areaOf,
  boxOf,
  centreOf,
  clipAround,
  clipsWithin,
  isEmpty,
  overlap,
  touches,
  viewport,
} from "./geometry.js";
import { labelsOf, nameOf, wordsOf } from "./names.js";
import { meet } from "./probe.js";
import { isClickable, isControl, roleOf } from "./roles.js";
import { rangeOf } from "./text.js";

/** @typedef {import("./read.js").Target} Target */
/** @typedef {import("./geometry.js").Spot} Spot */

/** Where in a box to try, as shares of its width and height, best first. */
const TRIAL_SHARES = [0.5, 0.2, 0.8, 0.04, 0.96].flatMap((y) =>
  [0.5, 0.2, 0.8, 0.04, 0.96].map((x) => [x, y]),
);

/** What was last scrolled into view, so that scrolling is not tried again. @type {WeakRef<Element> | null} */
let revealed = null;
let revealedAt = 0;
const REVEAL_MEMORY = 1000;
addEventListener("scroll", () => performance.now() - revealedAt > REVEAL_MEMORY && (revealed = null), true);

/** @param {Spot} spot */
export function elementAt({ x, y }) {
  let hit = document.elementFromPoint(x, y);
  while (hit) {
    meet(hit, true);
    const inner = shadowOf(hit)?.elementFromPoint(x, y);
    if (!inner || inner === hit || holds(inner, hit)) break;
    hit = inner;
  }
  return hit;
}

/**
 * The control that a click on `hit` reaches.
 * @param {Element} hit
 */
export function controlAround(hit) {
  const line = lineage(hit);
  const control = line.find((at) => isControl(at) || (at instanceof HTMLLabelElement && at.control));
  const large = areaOf(viewport()) / 2;
  return control ?? line.find((at) => isClickable(at, getComputedStyle(at)) && areaOf(boxOf(at)) < large);
}

/**
 * The boxes of a target, with those of its labels, and the area in which each shows.
 * @param {Target} target
 */
function partsOf({ element, run }) {
  if (run) return [...rangeOf(run).getClientRects()].map((box) => ({ box, clip: clipsWithin(element).flow }));
  return [element, ...(isControl(element) ? labelsOf(element) : [])].flatMap((part) => {
    const clip = clipAround(part);
    const boxes = [...part.getClientRects()].filter((box) => !isEmpty(box));
    return (boxes.length > 0 ? boxes : [boxOf(part)]).map((box) => ({ box, clip }));
  });
}

/**
 * The refusal for a target that `cover` lies over. It names the whole banner or dialog, not the part hit.
 * @param {Element} cover
 * @param {Element} element
 */
export function coveredBy(cover, element) {
  const apart = lineage(cover).filter((at) => !holds(at, element));
  const whole =
    apart.find((at) => /dialog/.test(roleOf(at))) ?? apart.find(isPinned) ?? apart.at(-1) ?? cover;
  const role = roleOf(whole);
  const name = nameOf(whole, role) || wordsOf(whole);
  // A bare backdrop is best known by the dialog that it comes with.
  const dialog = name
    ? null
    : [...document.querySelectorAll("dialog, [role=dialog], [role=alertdialog]")].findLast(isShown);
  const [kind, words] = dialog ? ["dialog", nameOf(dialog, "dialog") || wordsOf(dialog)] : [role, name];
  const what = kind === "generic" ? "a layer" : kind;
  return new Refusal(
    "not_actionable",
    `the element is covered by ${what} {}; close or answer that first`,
    words,
  );
}

/** @param {Element} element */
const isPinned = (element) => /fixed|sticky/.test(getComputedStyle(element).position);

/**
 * Whether scrolling might bring `element` out from under `cover`, as from under a fixed header.
 * @param {Element} element
 * @param {Element | null} cover
 */
export function mayReveal(element, cover) {
  if (revealed?.deref() === element) return false;
  if (!cover) return true;
  const { x, y } = centreOf(viewport());
  const pinned = lineage(cover).find(isPinned);
  return Boolean(
    pinned &&
    !pinned.matches(":modal") &&
    !touches(pinned.getBoundingClientRect(), { left: x, top: y, right: x + 1, bottom: y + 1 }),
  );
}

/**
 * A spot at which the target takes the pointer, and what is hit there; null if it must be scrolled to first.
 * @param {Target} target
 * @param {boolean} lenient Keys reach a field through its own decoration, such as a drawn placeholder.
 * @returns {{spot: Spot, hit: Element} | null}
 */
export function aimAt(target, lenient) {
  const { element } = target;
  const own = [element, ...labelsOf(element)];
  const outer = controlAround(element);
  /** @type {Element | null} */
  let cover = null;
  /** @type {{spot: Spot, hit: Element} | null} */
  let secondBest = null;
  for (const { box, clip } of partsOf(target)) {
    const shown = overlap(box, clip);
    if (isEmpty(shown)) continue;
    for (const [across, down] of TRIAL_SHARES) {
      const spot = {
        x: shown.left + (shown.right - shown.left) * across,
        y: shown.top + (shown.bottom - shown.top) * down,
      };
      const hit = elementAt(spot);
      if (!hit) continue;
      const control = controlAround(hit);
      if (own.some((part) => holds(part, hit))) {
        // The middle of a card may be its Delete button.
        if (!control || own.includes(control) || control === outer) return { spot, hit };
        secondBest ??= { spot, hit };
      } else if (isDecoration(hit, element, lenient)) {
        secondBest ??= { spot, hit };
      } else {
        cover ??= hit;
      }
    }
  }
  if (secondBest) return secondBest;
  if (mayReveal(element, cover)) return null;
  if (cover && !holds(cover, element)) throw coveredBy(cover, element);
  throw new Refusal(
    "not_actionable",
    "no part of the element can be reached by the pointer; try its label, or keys",
  );
}

/**
 * Whether `hit` belongs to the same widget as `element`: the shape under a caption that lets the pointer
 * through, or the drawing over a field.
 * @param {Element} hit
 * @param {Element} element
 * @param {boolean} lenient
 */
function isDecoration(hit, element, lenient) {
  if (getComputedStyle(element).pointerEvents === "none")
    return !isControl(element) && holds(parentOf(element) ?? element, hit);
  if (!lenient && !element.matches("input")) return false;
  const widget = lineage(element)
    .slice(1, 4)
    .find((at) => holds(at, hit));
  if (!widget || widget === document.body || isControl(hit)) return false;
  return (
    !lineage(hit).some((at) => !holds(at, element) && (isPinned(at) || /dialog/.test(roleOf(at)))) &&
    boxOf(widget).bottom - boxOf(widget).top < 100
  );
}

/** @param {Target} target */
export function reveal({ element, run }) {
  const dropDown =
    element instanceof HTMLOptionElement ? element.closest("select:not([multiple], [size])") : null;
  const labels = isControl(element) && boxOf(element).right <= 0 ? labelsOf(element) : [];
  const shown = dropDown ?? labels[0] ?? run?.first.parentElement ?? element;
  shown.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  if (run && !touches(rangeOf(run).getBoundingClientRect(), viewport())) {
    scrollBy({ top: rangeOf(run).getBoundingClientRect().top - innerHeight / 2, behavior: "instant" });
  }
  revealed = new WeakRef(dropDown ?? element);
  revealedAt = performance.now();
}
