// Answers to Offstage's queries.

import { takeChanges } from "./activity.js";
import { describe, pack } from "./describe.js";
import { lineage, parentOf } from "./dom.js";
import { clipsOf, clipsWithin, viewport } from "./geometry.js";
import { elementOf, staleRef } from "./keys.js";
import { roleOf } from "./roles.js";
import { Search, loosely } from "./search.js";
import { runsOfBlock } from "./text.js";
import { Walk } from "./walk.js";

/** @typedef {import("./describe.js").Row} Row */
/** @typedef {{element: Element, key: string, run?: import("./text.js").Run}} Target */

/**
 * The rows of an element and of all that it holds.
 * @param {Element} element
 * @param {import("./geometry.js").Box} area
 */
export function walkUnder(element, area = viewport(), whole = true) {
  const walk = new Walk();
  walk.start(element, clipsWithin(parentOf(element), area), whole);
  return walk;
}

/**
 * The element, or the run of text and its block, that a key names.
 * @param {string} key
 * @returns {Target}
 */
export function targetOf(key) {
  const [elementKey, place] = key.split("t");
  const element = elementOf(elementKey);
  if (place === undefined) return { element, key };
  runsOfBlock.delete(element);
  walkUnder(element, viewport(), false);
  const run = runsOfBlock.get(element)?.[Number(place)];
  if (!run) throw staleRef();
  return { element, key, run };
}

/**
 * The rows that hold one of `texts`, with their ancestors, their content and the row or list item around them.
 * Frames stay, because their content is not known here.
 * @param {Row[]} rows
 * @param {string[]} texts
 */
function narrow(rows, texts) {
  const wanted = texts.map(loosely);
  const kept = new Uint8Array(rows.length);
  /** @type {number[]} */
  const path = [];
  let keptUpTo = -1;
  rows.forEach((row, index) => {
    path.length = row.depth;
    path.push(index);
    const words = loosely(row.name + row.value);
    if (index <= keptUpTo || (!row.frame && !wanted.some((text) => words.includes(text)))) return;
    const whole = path.findLast((at) => /^(row|listitem)$/.test(rows[at].role)) ?? index;
    for (const at of path) kept[at] = 1;
    for (let at = whole + 1; at < rows.length && rows[at].depth > rows[whole].depth; at++)
      kept[(keptUpTo = at)] = 1;
  });
  return rows.filter((_, index) => kept[index]);
}

/**
 * @param {string} key
 * @param {import("./geometry.js").Box} area
 * @param {boolean} everything
 */
function walkFrom(key, area, everything) {
  const { element, run } = targetOf(key);
  const walk = walkUnder(element, area, everything || run !== undefined);
  const own = walk.rows.find((row) => row.key === key);
  if (run && own) walk.rows = [{ ...own, depth: 0 }];
  else if (!own && walk.rows.length === 0) walk.rows = [describe(element, roleOf(element))];
  return walk;
}

/**
 * Walks the blocks whose markup holds one of `texts`. Null if all must be walked: words that a style sheet adds
 * are not in the markup.
 * @param {string[]} texts
 * @param {import("./geometry.js").Box} area
 */
function walkSearching(texts, area) {
  const [walk, search] = [new Walk(), new Search(texts)];
  walk.start(document.documentElement, clipsOf(area), true, search);
  walk.omitted.pastLimit ||= search.gaveUp;
  const isFound = (/** @type {string} */ text) =>
    walk.rows.some((row) => loosely(row.name + row.value).includes(text));
  return search.huge || texts.map(loosely).every(isFound) ? walk : null;
}

/**
 * @param {object} query
 * @param {boolean} query.everything
 * @param {string[]} query.containing
 * @param {string} [query.root]
 * @param {import("./geometry.js").Box} [query.area] The part of this frame that its parents show.
 * @param {boolean} again This is the last query once more, after a probe.
 */
export function read({ everything, containing, root, area = viewport() }, again) {
  let walk = root ? walkFrom(root, area, everything) : null;
  if (!walk && everything && Search.isWorthIt(containing)) walk = walkSearching(containing, area);
  if (!walk) {
    const changed = everything ? [] : takeChanges(again);
    walk = new Walk(new Set(changed), new Set(changed.flatMap(lineage)));
    if (document.documentElement) walk.start(document.documentElement, clipsOf(area), everything);
  }
  const rows = containing.length > 0 ? narrow(walk.rows, containing) : walk.rows;
  if (!root && window === top && document.readyState === "loading") {
    rows.push({
      key: "loading",
      depth: 0,
      role: "status",
      name: "The page is still loading",
      value: "",
      states: [],
      box: area,
    });
  }
  return { rows: rows.map(pack), omitted: walk.omitted };
}
