// The page as it is rendered: through shadow roots and slots, without what is hidden.

/** A failure that the caller is told about. `code` is one of Offstage's error codes. */
export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message Each `{}` stands for one of `texts`, which come from the page and get quoted.
   * @param {string[]} texts
   */
  constructor(code, message, ...texts) {
    super(message);
    this.code = code;
    this.texts = texts;
  }
}

/** @type {WeakMap<Element, ShadowRoot>} */
export const closedRoots = new WeakMap();

/** @param {Element} element */
export const shadowOf = (element) => element.shadowRoot ?? closedRoots.get(element) ?? null;

/** @param {Element} element */
export const tagOf = (element) => element.localName;

/**
 * @param {Element} element
 * @param {string} name
 */
export const attribute = (element, name) => element.getAttribute(name)?.trim() ?? "";

/** @param {string} text */
export const squeeze = (text) => text.replace(/\s+/g, " ").trim();

/**
 * @param {Element} element
 * @returns {Node[]}
 */
export function childrenOf(element) {
  if (element instanceof HTMLSlotElement) {
    const assigned = element.assignedNodes();
    if (assigned.length > 0) return assigned;
  }
  if (element instanceof HTMLDetailsElement && !element.open) {
    return [...element.querySelectorAll(":scope > summary:first-of-type")];
  }
  const children = [];
  for (let child = (shadowOf(element) ?? element).firstChild; child; child = child.nextSibling) {
    if (child instanceof Element || child instanceof Text) children.push(child);
  }
  return children;
}

/**
 * @param {Element | Text} node
 * @returns {Element | null}
 */
export function parentOf(node) {
  const parent = node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  // `assignedSlot` keeps the secret of a closed root.
  const slots = closedRoots.get(parent)?.querySelectorAll("slot") ?? [];
  return node.assignedSlot ?? [...slots].find((slot) => slot.assignedNodes().includes(node)) ?? parent;
}

/**
 * The element and its ancestors, innermost first.
 * @param {Element | null} element
 */
export function lineage(element) {
  const line = [];
  for (let at = element; at; at = parentOf(at)) line.push(at);
  return line;
}

/**
 * @param {Element} outer
 * @param {Element} inner
 */
export const holds = (outer, inner) => lineage(inner).includes(outer);

/**
 * The part of a computed style that reading needs.
 * @typedef {Pick<CSSStyleDeclaration, "display" | "position" | "visibility" | "overflowX" | "cursor" | "opacity" |
 *   "contentVisibility">} Look
 */

/**
 * Each read of a computed style is a call into the browser, so a walk makes each once, and none that cannot matter.
 * @param {Element} element
 * @returns {Look}
 */
export function lookOf(element) {
  const style = getComputedStyle(element);
  const { display, position, visibility, cursor, opacity } = style;
  const inline = display === "inline";
  const overflowX = inline ? "visible" : style.overflowX;
  return {
    display,
    position,
    visibility,
    cursor,
    opacity,
    overflowX,
    contentVisibility: inline ? "" : style.contentVisibility,
  };
}

/**
 * Whether the element and all that it holds are hidden.
 * @param {Element} element
 * @param {Look} style
 */
export function isRemoved(element, style) {
  return (
    style.display === "none" ||
    element.getAttribute("aria-hidden") === "true" ||
    /^(noscript|script|style|title|desc|defs|symbol|clipPath|mask|metadata)$/.test(tagOf(element))
  );
}

/** @param {Element} element */
export const isShown = (element) => element.checkVisibility({ visibilityProperty: true });

/**
 * The elements that an attribute such as `aria-labelledby` names.
 * @param {Element} element
 * @param {string} name
 */
export function referredTo(element, name) {
  const ids = attribute(element, name);
  if (!ids) return [];
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  return ids.split(/\s+/).flatMap((id) => root.getElementById(id) ?? []);
}

/** The element that has the focus, inside shadow roots too. */
export function focusedElement() {
  let focused = document.activeElement;
  while (focused) {
    const inner = shadowOf(focused)?.activeElement;
    if (!inner) break;
    focused = inner;
  }
  return focused === document.body && !document.body?.isContentEditable ? null : focused;
}

/**
 * Every element under `root`, hidden or not.
 * @param {Element} root
 * @returns {Generator<Element>}
 */
export function* descendantsOf(root) {
  const pending = childrenOf(root).reverse();
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (!(node instanceof Element)) continue;
    yield node;
    for (const child of childrenOf(node).reverse()) pending.push(child);
  }
}
