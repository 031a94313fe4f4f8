// Which blocks of a large page a search can pass over. Describing an element costs twenty times as much as
// looking at its text.

import { lineage, shadowOf, tagOf } from "./dom.js";
import { nameOf } from "./names.js";
import { isFrame } from "./probe.js";
import { roleOf } from "./roles.js";
import { valueOf } from "./values.js";

/** In elements. A small page is read whole, and a huge one cannot be. */
const LARGE_PAGE = 2000;
const HUGE_PAGE = 40_000;
/** In a huge page, a text is looked for until this many blocks have held it. */
const MOST_FINDS = 1000;
/** A block with more text than this is entered without a look. */
const LONG_BLOCK = 2000;
const WORDED = [
  "aria-label",
  "title",
  "alt",
  "placeholder",
  "aria-placeholder",
  "aria-valuetext",
  "aria-valuenow",
];
const NAMED_ELSEWHERE = "input, textarea, select, progress, meter, button[id], [aria-labelledby]";

/**
 * Looser than Offstage's own comparison, which has the last word.
 * @param {string} text
 */
export const loosely = (text) =>
  /^[\0-\x7f]*$/.test(text)
    ? text.toUpperCase().replace(/[^A-Z0-9]+/g, "")
    : text
        .normalize("NFKD")
        .toUpperCase()
        .replace(/[^\p{L}\p{N}]+/gu, "");

export class Search {
  /** It stopped looking for a text that is very common. */
  gaveUp = false;
  /** The elements that say a text other than in their content, or whose content is apart. @type {Set<Element>} */
  #marked = new Set();
  /** Which texts those in each block say; null stands for any. @type {Map<Element, Set<string | null>>} */
  #around = new Map();
  /** How many blocks each text has been found in. @type {Map<string, number>} */
  #finds;

  /** @param {string[]} texts */
  static isWorthIt = (texts) => texts.length > 0 && document.all.length > LARGE_PAGE;

  /** @param {string[]} texts */
  constructor(texts) {
    this.huge = document.all.length > HUGE_PAGE;
    this.#finds = new Map(texts.map((text) => [loosely(text), 0]));
    for (const element of document.querySelectorAll(WORDED.map((name) => `[${name}]`).join()))
      this.#mark(element, WORDED.map((name) => element.getAttribute(name)).join(" "));
    for (const element of document.querySelectorAll(NAMED_ELSEWHERE))
      this.#mark(element, nameOf(element, roleOf(element)) + valueOf(element, roleOf(element)));
    for (const element of document.querySelectorAll("*")) {
      if (shadowOf(element) || tagOf(element).includes("-") || isFrame(element)) this.#keep(element, null);
    }
  }

  /**
   * @param {Element} element
   * @param {string} words
   */
  #mark(element, words) {
    const loose = loosely(words);
    for (const text of this.#finds.keys()) if (loose.includes(text)) this.#keep(element, text);
  }

  /**
   * @param {Element} element
   * @param {string | null} text
   */
  #keep(element, text) {
    this.#marked.add(element);
    for (const at of lineage(element)) {
      const known = this.#around.get(at) ?? new Set();
      if (known.has(text)) break;
      this.#around.set(at, known.add(text));
    }
  }

  /**
   * Whether an element is to be read whole, to be looked into, or to be passed over.
   * @param {Element} block
   * @param {boolean} inline Its words flow on in its neighbours'.
   * @returns {"whole" | "inside" | "none"}
   */
  judge(block, inline) {
    const marked = this.#marked.has(block);
    if (inline) return marked ? "whole" : "inside";
    const text = block.textContent ?? "";
    const inside = this.#around.get(block);
    if (text.length > LONG_BLOCK && !marked && !/^(row|listitem)$/.test(roleOf(block))) return "inside";
    const loose = loosely(text);
    let found = inside?.has(null) ?? false;
    for (const [wanted, count] of this.#finds) {
      if (!inside?.has(wanted) && !loose.includes(wanted)) continue;
      this.#finds.set(wanted, count + 1);
      if (this.huge && count >= MOST_FINDS) this.gaveUp = true;
      else found = true;
    }
    return found ? "whole" : "none";
  }
}
