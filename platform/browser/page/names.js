// Accessible names, after the W3C's Accessible Name and Description Computation.

import { attribute, childrenOf, isRemoved, isShown, referredTo, squeeze, tagOf } from "./dom.js";
import { hiddenControlOf, roleOf, setOf } from "./roles.js";
import { valueOf } from "./values.js";

export const NAMED_BY_CONTENT =
  setOf(`button checkbox heading link menuitem menuitemcheckbox menuitemradio option
  radio switch tab treeitem`);

const EMBEDDED_FIELDS = setOf("textbox searchbox combobox slider spinbutton");
const NESTED_COLLECTIONS = setOf("group menu listbox tree");
const CAPTIONS = new Map([
  ["fieldset", "legend"],
  ["table", "caption"],
  ["figure", "figcaption"],
]);
const BUTTON_DEFAULTS = new Map([
  ["submit", "Submit"],
  ["image", "Submit"],
  ["reset", "Reset"],
]);

/** @typedef {{subject: Element, withHidden: boolean}} Naming */

/**
 * The text that a style sheet puts before or after an element, less the glyphs of icon fonts.
 * @param {Element} element
 * @param {string} pseudo
 */
function generatedText(element, pseudo) {
  const style = getComputedStyle(element, pseudo);
  const { content } = style;
  if (!content.endsWith('"') || style.display === "none") return "";
  const spoken = content.split(/ \/ (?=")/).at(-1) ?? "";
  const strings = [...spoken.replace(/url\(".*?"\)/g, "").matchAll(/"((?:[^"\\]|\\.)*)"/g)];
  return strings.map((match) => match[1].replace(/\\a ?/g, " ").replace(/\\(.)|\p{Co}/gu, "$1")).join("");
}

/**
 * @param {Element} element
 * @param {Naming} naming
 * @returns {string}
 */
function contentText(element, naming) {
  const inner = childrenOf(element).map((child) => partText(child, naming));
  return generatedText(element, "::before") + inner.join("") + generatedText(element, "::after");
}

/**
 * What a node adds to the name of an element around it.
 * @param {Node} node
 * @param {Naming} naming
 */
function partText(node, naming) {
  if (!(node instanceof Element)) return node.nodeValue ?? "";
  if (node === naming.subject) return " ";
  const style = getComputedStyle(node);
  if (/^(script|style)$/.test(tagOf(node))) return "";
  if (!naming.withHidden && (isRemoved(node, style) || style.visibility !== "visible")) return "";
  const role = roleOf(node);
  if (NESTED_COLLECTIONS.has(role)) return "";
  if (EMBEDDED_FIELDS.has(role)) return ` ${valueOf(node, role)} `;
  const own = attribute(node, "aria-label") || nativeName(node);
  if (own || tagOf(node) === "br") return ` ${own} `;
  const text = contentText(node, naming) || attribute(node, "title");
  return style.display === "inline" || style.display === "contents" ? text : ` ${text} `;
}

/**
 * The name that HTML or SVG gives without a label.
 * @param {Element} element
 */
function nativeName(element) {
  if (element instanceof HTMLInputElement) {
    if (!/^(button|submit|reset|image)$/.test(element.type)) return "";
    return attribute(element, "alt") || element.value || (BUTTON_DEFAULTS.get(element.type) ?? "");
  }
  if (element instanceof HTMLOptionElement || element instanceof HTMLOptGroupElement) return element.label;
  if (element instanceof HTMLImageElement) return element.alt;
  if (element instanceof SVGElement) return element.querySelector(":scope > title")?.textContent ?? "";
  return "";
}

/** Each control's labels, by root. An element's own `labels` searches its whole document. @type {Map<Node, Map<Element, Element[]>>} */
const labelsByRoot = new Map();

/** Needed whenever the page may have run. */
export const forgetLabels = () => labelsByRoot.clear();

/** @param {Node} root */
function labelsUnder(root) {
  let byControl = labelsByRoot.get(root);
  if (byControl) return byControl;
  labelsByRoot.set(root, (byControl = new Map()));
  const labels =
    root === document
      ? document.getElementsByTagName("label")
      : /** @type {ShadowRoot} */ (root).querySelectorAll("label");
  for (const label of labels) {
    if (label.control) byControl.set(label.control, [...(byControl.get(label.control) ?? []), label]);
  }
  return byControl;
}

/**
 * @param {Element} element
 * @returns {Element[]}
 */
export function labelsOf(element) {
  const caption = CAPTIONS.get(tagOf(element));
  if (caption) return [...element.querySelectorAll(`:scope > ${caption}`)];
  return ("labels" in element && labelsUnder(element.getRootNode()).get(element)) || [];
}

/**
 * @param {Element[]} labels
 * @param {Element} subject
 */
function labelText(labels, subject) {
  const texts = labels.map(
    (label) =>
      attribute(label, "aria-label") ||
      nativeName(label) ||
      contentText(label, { subject, withHidden: !isShown(label) }),
  );
  return squeeze(texts.join(" "));
}

/**
 * @param {Element} element
 * @param {string} role
 * @returns {string}
 */
export function nameOf(element, role) {
  const standsFor = hiddenControlOf(element);
  if (standsFor) return nameOf(standsFor, role);
  return (
    labelText(referredTo(element, "aria-labelledby"), element) ||
    squeeze(attribute(element, "aria-label")) ||
    labelText(labelsOf(element), element) ||
    squeeze(nativeName(element)) ||
    (NAMED_BY_CONTENT.has(role)
      ? squeeze(contentText(element, { subject: element, withHidden: false }))
      : "") ||
    squeeze(
      attribute(element, "title") ||
        attribute(element, "placeholder") ||
        attribute(element, "aria-placeholder"),
    ) ||
    (element.matches("input[type=file]") ? "Choose File" : "")
  );
}

/**
 * The words that the element shows, to tell a row or a banner by.
 * @param {Element} element
 */
export function wordsOf(element) {
  const enough = 120;
  let words = "";
  const pending = childrenOf(element).reverse();
  for (let node = pending.pop(); node && words.length < enough; node = pending.pop()) {
    if (!(node instanceof Element)) words = squeeze(`${words} ${node.nodeValue}`);
    else if (!isRemoved(node, getComputedStyle(node)))
      pending.push(...childrenOf(node).slice(0, enough).reverse());
  }
  return words.slice(0, enough);
}
