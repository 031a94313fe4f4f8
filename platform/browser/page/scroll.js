// Finding the area that a scroll is meant for.

import { descendantsOf, holds, lineage } from "./dom.js";
import { areaOf, centreOf, clipsContent, overlap, viewport } from "./geometry.js";
import { isFrame } from "./probe.js";

/** A page is a little less than the area shows, so that a fixed header hides nothing for good. */
const PAGE_SHARE = 0.85;

/** @typedef {"x" | "y"} Axis */

/**
 * @param {Element} element
 * @param {Axis} axis
 */
function scrollsAlong(element, axis) {
  const style = getComputedStyle(element);
  const overflow = axis === "x" ? style.overflowX : style.overflowY;
  const allowed =
    element === document.scrollingElement
      ? overflow !== "hidden"
      : /auto|scroll/.test(overflow) && clipsContent(element, style);
  if (!allowed) return false;
  return axis === "x"
    ? element.scrollWidth > element.clientWidth + 1
    : element.scrollHeight > element.clientHeight + 1;
}

/** @param {Element} element */
export const canScroll = (element) => scrollsAlong(element, "y") || scrollsAlong(element, "x");

/** @param {Element} element */
const visibleBox = (element) =>
  element === document.scrollingElement ? viewport() : overlap(element.getBoundingClientRect(), viewport());

/**
 * With no target, a scroll means the open dialog, else the page, else its largest scrolling area or frame.
 * @param {Axis} axis
 */
function mainScroller(axis) {
  const page = document.scrollingElement;
  const modal = [...document.querySelectorAll(":modal, [aria-modal=true]")].findLast((dialog) =>
    dialog.checkVisibility(),
  );
  if (!modal && page && scrollsAlong(page, axis)) return page;
  return [...descendantsOf(document.documentElement)]
    .filter((element) => isFrame(element) || scrollsAlong(element, axis))
    .filter((element) => !modal || holds(modal, element) || holds(element, modal))
    .sort((a, b) => areaOf(visibleBox(b)) - areaOf(visibleBox(a)))[0];
}

/**
 * Scrolls the area around `target`. Where there is none, as on a map, it says where to turn the wheel and how
 * far instead.
 * @param {Element | null} target
 * @param {Axis} axis
 * @param {number} pages Negative for up or left.
 */
export function scrollPages(target, axis, pages) {
  const area = target
    ? lineage(target).find((at) => isFrame(at) || scrollsAlong(at, axis))
    : mainScroller(axis);
  const place = area ?? target;
  const box = place && areaOf(visibleBox(place)) > 0 ? visibleBox(place) : viewport();
  const distance = Math.round(
    pages * PAGE_SHARE * (axis === "x" ? box.right - box.left : box.bottom - box.top),
  );
  if (!area || isFrame(area)) return { wheel: centreOf(box), distance };
  area.scrollBy({ [axis === "x" ? "left" : "top"]: distance, behavior: "instant" });
  return null;
}
