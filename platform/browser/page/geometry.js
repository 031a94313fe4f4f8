// Rectangles in the frame's viewport, and what clips them.

import { lineage, parentOf } from "./dom.js";

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {{x: number, y: number}} Spot */

/**
 * The visible area for the children that are in the flow, and for those that are absolutely positioned, which
 * only positioned ancestors clip.
 * @typedef {{flow: Box, absolute: Box, fixed: Box}} Clips
 */

/** @returns {Box} */
export const viewport = () => ({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });

/** @param {Box} box */
export const isEmpty = (box) => box.right <= box.left || box.bottom <= box.top;

/** @param {Box} box */
export const areaOf = (box) => (isEmpty(box) ? 0 : (box.right - box.left) * (box.bottom - box.top));

/** @param {Box} box */
export const centreOf = (box) => ({ x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 });

/**
 * @param {Box} a
 * @param {Box} b
 * @returns {Box}
 */
export function overlap(a, b) {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

/**
 * Whether any of `box`, which may have no area, lies in `clip`.
 * @param {Box} box
 * @param {Box} clip
 */
export function touches(box, clip) {
  return (
    !isEmpty(clip) &&
    box.left < clip.right &&
    box.top < clip.bottom &&
    Math.max(box.right, box.left + 1) > clip.left &&
    Math.max(box.bottom, box.top + 1) > clip.top
  );
}

/**
 * Of `count` boxes that lie each under the last, those that are level with `clip`. Null if one has no area.
 * @param {Box} clip
 * @param {number} count
 * @param {(index: number) => Box} boxAt
 */
export function spanIn(clip, count, boxAt) {
  const firstThat = (/** @type {(box: Box) => boolean} */ passes) => {
    let low = 0;
    for (let high = count; low < high;) {
      const middle = (low + high) >> 1;
      const box = boxAt(middle);
      if (isEmpty(box)) return -1;
      if (passes(box)) high = middle;
      else low = middle + 1;
    }
    return low;
  };
  const [first, end] = [
    firstThat((box) => box.bottom > clip.top),
    firstThat((box) => box.top >= clip.bottom),
  ];
  return first < 0 || end < 0 ? null : { first, end };
}

/**
 * @param {Box} area
 * @returns {Clips}
 */
export const clipsOf = (area) => ({ flow: area, absolute: area, fixed: area });

/**
 * @param {import("./dom.js").Look} style
 * @param {Clips} clips Those of the element's parent.
 */
export function clipFor(style, clips) {
  const { position } = style;
  return position === "fixed" || position === "absolute" ? clips[position] : clips.flow;
}

/**
 * Whether the element cuts off what overflows it. The root's overflow, or else the body's, is the viewport's.
 * @param {Element} element
 * @param {import("./dom.js").Look} style
 */
export function clipsContent(element, style) {
  if (style.overflowX === "visible" || element === document.documentElement) return false;
  if (element === document.body) return getComputedStyle(document.documentElement).overflow !== "visible";
  return style.display !== "inline" && style.display !== "contents";
}

/**
 * @param {Element} element
 * @param {import("./dom.js").Look} style
 * @param {Clips} clips Those of the element's parent.
 * @returns {Clips}
 */
export function clipsInside(element, style, clips) {
  const positioned = style.position !== "static";
  const cuts = clipsContent(element, style);
  if (!positioned && !cuts) return clips;
  const own = clipFor(style, clips);
  const flow = cuts ? overlap(own, element.getBoundingClientRect()) : own;
  return { flow, absolute: positioned ? flow : clips.absolute, fixed: clips.fixed };
}

/**
 * The clips that hold for the children of `element`.
 * @param {Element | null} element
 * @param {Box} area
 */
export function clipsWithin(element, area = viewport()) {
  return lineage(element).reduceRight(
    (clips, ancestor) => clipsInside(ancestor, getComputedStyle(ancestor), clips),
    clipsOf(area),
  );
}

/**
 * The area in which the element can be seen.
 * @param {Element} element
 */
export const clipAround = (element) => clipFor(getComputedStyle(element), clipsWithin(parentOf(element)));

/**
 * The box around what the element shows. One with no area of its own, such as a link around a floated image,
 * takes that of its content.
 * @param {Element} element
 * @returns {Box}
 */
export function boxOf(element) {
  const box = element.getBoundingClientRect();
  if (!isEmpty(box) || !element.firstChild) return box;
  const range = new Range();
  range.selectNodeContents(element);
  const content = range.getBoundingClientRect();
  return isEmpty(content) ? box : content;
}

/**
 * Where a frame's own viewport lies in this one.
 * @param {Element} frame
 */
export function placeOfFrame(frame) {
  const box = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  const scale = (frame instanceof HTMLElement && box.width / frame.offsetWidth) || 1;
  return {
    x: box.left + (frame.clientLeft + parseFloat(style.paddingLeft)) * scale,
    y: box.top + (frame.clientTop + parseFloat(style.paddingTop)) * scale,
    scale,
  };
}
