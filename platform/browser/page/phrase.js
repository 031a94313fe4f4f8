// Selecting some of the words of a text.

import { arm } from "./activity.js";
import { Refusal, lineage } from "./dom.js";
import { focus } from "./fields.js";
import { targetOf } from "./read.js";

/**
 * The stretch of an element's text nodes that reads as the phrase, however the white space is written.
 * @param {Element} element
 * @param {string} phrase
 */
function stretchOf(element, phrase) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
  /** @type {{node: Text, start: number}[]} */
  const pieces = [];
  let text = "";
  let line = null;
  for (let node; (node = walker.nextNode());) {
    if (node instanceof HTMLBRElement) text += "\n";
    if (!(node instanceof Text) || !node.parentElement?.checkVisibility({ visibilityProperty: true }))
      continue;
    const block = lineage(node.parentElement).find(
      (around) => !getComputedStyle(around).display.startsWith("inline"),
    );
    if (line && line !== block) text += "\n";
    line = block;
    pieces.push({ node, start: text.length });
    text += node.data;
  }
  const pattern = phrase.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+");
  const found = new RegExp(pattern).exec(text);
  if (!found) return null;
  const [start, end] = [found.index, found.index + found[0].length];
  const first = pieces.findLast((piece) => piece.start <= start);
  const last = pieces.findLast((piece) => piece.start < end);
  if (!first || !last) return null;
  const range = new Range();
  range.setStart(first.node, Math.min(start - first.start, first.node.length));
  range.setEnd(last.node, Math.min(end - last.start, last.node.length));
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
