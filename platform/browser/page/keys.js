// The keys by which Offstage refers to elements and to runs of text.

import { Refusal, squeeze, tagOf } from "./dom.js";

/** How far above a control its row may be. */
const ROW_REACH = 5;

/** @typedef {{key: string, row?: Element, rowName?: string}} Identity */

/** @type {WeakMap<Element, Identity>} */
const identities = new WeakMap();
/** @type {Map<string, WeakRef<Element>>} */
const byKey = new Map();
const collected = new FinalizationRegistry((/** @type {string} */ key) => byKey.delete(key));
let keysGiven = 0;

/**
 * The first words in a row that are not a control's own.
 * @param {Element} row
 */
function leadingText(row) {
  const walker = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const text = node.nodeValue ?? "";
    if (/\p{L}/u.test(text) && !node.parentElement?.closest("button, [role=button], select"))
      return squeeze(text);
  }
  return "";
}

/**
 * The row that alone tells this control from its twin in the next row, as with a column of Delete buttons.
 * @param {Element} control
 */
function distinguishingRow(control) {
  if (!control.matches("button, a, input, [role=button], [role=checkbox]")) return undefined;
  const words = control.textContent;
  let row = control.parentElement;
  for (let level = 0; row && level < ROW_REACH; level++, row = row.parentElement) {
    const next = row.nextElementSibling ?? row.previousElementSibling;
    if (!next || tagOf(next) !== tagOf(row) || next.childElementCount !== row.childElementCount) continue;
    const twins = next.getElementsByTagName(tagOf(control));
    if (twins.length <= 8 && [...twins].some((twin) => twin.textContent === words) && leadingText(row))
      return row;
  }
  return undefined;
}

/**
 * Frameworks reuse a row's elements for other data. Such a control is another one to the user, so it loses
 * its key.
 * @param {Identity} identity
 */
const isReused = ({ row, rowName }) => row !== undefined && leadingText(row) !== rowName;

/** @param {Element} element */
export function keyOf(element) {
  const known = identities.get(element);
  if (known && !isReused(known)) return known.key;
  const key = String(++keysGiven);
  const row = distinguishingRow(element);
  identities.set(element, { key, row, rowName: row && leadingText(row) });
  byKey.set(key, new WeakRef(element));
  collected.register(element, key);
  return key;
}

export const staleRef = () =>
  new Refusal("stale_ref", "the element is no longer on the page; read the window again");

/** @param {string} key */
export function elementOf(key) {
  const element = byKey.get(key)?.deref();
  if (!element?.isConnected || element.ownerDocument !== document || keyOf(element) !== key) throw staleRef();
  return element;
}
