// Selecting some of the words of a text.

import { arm } from "./activity.js";
import { Refusal } from "./dom.js";
import { focus } from "./fields.js";
import { targetOf } from "./read.js";

/**
 * The stretch of an element's text nodes that reads as the phrase, however the white space is written.
 * @param {Element} element
 * @param {string} phrase
 */
function stretchOf(element, phrase) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  /** @type {{node: Node, start: number}[]} */
  const pieces = [];
  let text = "";
  for (let node; (node = walker.nextNode());) {
    if (node.parentElement?.checkVisibility({ visibilityProperty: true }) === false) continue;
    pieces.push({ node, start: text.length });
    text += node.nodeValue;
  }
  // Between two blocks there is a line break to read, and maybe no character.
  const pattern = phrase
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replace(/\s+/g, (space) => (space.includes("\n") ? "\\s*" : "\\s+"));
  const found = new RegExp(pattern).exec(text);
  if (!found) return null;
  const [start, end] = [found.index, found.index + found[0].length];
  const first = pieces.findLast((piece) => piece.start <= start);
  const last = pieces.findLast((piece) => piece.start < end);
  if (!first || !last) return null;
  const range = new Range();
  range.setStart(first.node, start - first.start);
  range.setEnd(last.node, end - last.start);
  return range;
}

/** @param {{key: string, text: string}} request */
export function selectPhrase({ key, text }) {
  const { element } = targetOf(key);
  const missing = new Refusal("no_element", "the text does not hold {}", text);
  arm();
  if (element instanceof HTMLTextAreaElement) {
    const start = element.value.indexOf(text);
    if (start < 0) throw missing;
    focus({ key });
    element.setSelectionRange(start, start + text.length);
    return;
  }
  const range = stretchOf(element, text);
  if (!range) throw missing;
  // A selection in an editor takes the focus there.
  getSelection()?.setBaseAndExtent(
    range.startContainer,
    range.startOffset,
    range.endContainer,
    range.endOffset,
  );
}
