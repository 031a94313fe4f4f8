// Runs of text. Words that flow together make one run, whatever inline elements they lie in.

import { lineage, parentOf, squeeze } from "./dom.js";
import { spanIn } from "./geometry.js";
import { keyOf } from "./keys.js";

/** A longer text is cut into several runs, so that a view holds only the part that shows. */
const LONGEST_RUN = 2000;
const LONG_TEXT = 10 * LONGEST_RUN;

/** @typedef {{text: string, first: Text, start: number, last: Text, end: number}} Run */

/** The runs of each block, as last read. @type {WeakMap<Element, Run[]>} */
export const runsOfBlock = new WeakMap();

const sharedRange = new Range();

/**
 * The range is good until the next call: every live range slows the page's own changes.
 * @param {Run} run
 */
export function rangeOf(run) {
  sharedRange.setStart(run.first, run.start);
  sharedRange.setEnd(run.last, run.end);
  return sharedRange;
}

/**
 * The offsets between which a text may show in `clip`. Measuring any part of a text takes time in proportion to
 * all of it.
 * @param {Text} node
 * @param {import("./geometry.js").Box} clip
 */
function shownPart(node, clip) {
  const runsDown = lineage(parentOf(node))
    .map((at) => getComputedStyle(at))
    .every(
      (style) =>
        style.columnWidth === "auto" && style.columnCount === "auto" && style.writingMode === "horizontal-tb",
    );
  const boxAt = (/** @type {number} */ index) => {
    const [start, end] = [index * LONGEST_RUN, Math.min(node.length, (index + 1) * LONGEST_RUN)];
    return rangeOf({ text: "", first: node, start, last: node, end }).getBoundingClientRect();
  };
  const span = runsDown && spanIn(clip, Math.ceil(node.length / LONGEST_RUN), boxAt);
  return span ? { from: span.first * LONGEST_RUN, to: span.end * LONGEST_RUN } : { from: 0, to: node.length };
}

/** Gives runs their boxes during one walk. */
export class Ruler {
  /** @type {Map<Text, {from: number, to: number}>} */
  #parts = new Map();

  /**
   * A run of a long text that is out of view gets a thin box just outside `clip`.
   * @param {Run} run
   * @param {import("./geometry.js").Box} clip
   * @returns {import("./geometry.js").Box}
   */
  boxOf(run, clip) {
    if (run.first === run.last && run.first.length > LONG_TEXT) {
      const part = this.#parts.get(run.first) ?? shownPart(run.first, clip);
      this.#parts.set(run.first, part);
      const top = run.end < part.from ? clip.top - 1 : run.start > part.to ? clip.bottom : null;
      if (top !== null) return { left: clip.left, top, right: clip.left + 1, bottom: top + 1 };
    }
    return rangeOf(run).getBoundingClientRect();
  }
}

/** Gathers the runs of one block. A run's key is its block's and its place there, so it outlives its words. */
export class Flow {
  /** @type {Run | null} */
  #open = null;

  /** @type {Run[]} */
  #runs = [];

  /**
   * @param {Element} block
   * @param {(key: string, run: Run) => void} emit
   */
  constructor(block, emit) {
    this.block = block;
    this.emit = emit;
  }

  /** @param {Text} node */
  add(node) {
    const { data } = node;
    if (!this.#open && !data.trim()) return;

    for (let start = 0; start < data.length;) {
      const end = cutAfter(data, start);
      this.#open ??= { text: "", first: node, start, last: node, end };
      this.#open.text += data.slice(start, end);
      this.#open.last = node;
      this.#open.end = end;
      if (end < data.length || (this.#open.text.length > LONGEST_RUN && /\s$/.test(data))) this.flush();
      start = end;
    }
  }

  flush() {
    const run = this.#open;
    if (!run) return;
    this.#open = null;
    const spaced = /\n|\s\s/.test(run.text);
    const preformatted =
      spaced && getComputedStyle(run.first.parentElement ?? this.block).whiteSpaceCollapse !== "collapse";
    run.text = preformatted ? run.text.replace(/^\n+/, "").trimEnd() : squeeze(run.text);
    if (!/[^\s\u200b\p{Co}]/u.test(run.text)) return;
    runsOfBlock.set(this.block, this.#runs);
    this.emit(`${keyOf(this.block)}t${this.#runs.push(run) - 1}`, run);
  }
}

/**
 * Where the piece of `data` that begins at `start` ends: at a line's end if there is one, else at a word's.
 * @param {string} data
 * @param {number} start
 */
function cutAfter(data, start) {
  if (data.length - start <= LONGEST_RUN) return data.length;
  const piece = data.slice(start, start + LONGEST_RUN);
  return start + (piece.lastIndexOf("\n") + 1 || piece.lastIndexOf(" ") + 1 || LONGEST_RUN);
}
