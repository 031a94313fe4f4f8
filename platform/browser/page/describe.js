// One element as Offstage's `Element` has it.

import { attribute, focusedElement, lineage, tagOf } from "./dom.js";
import { boxOf } from "./geometry.js";
import { keyOf } from "./keys.js";
import { nameOf } from "./names.js";
import { CONTROL_ROLES, hiddenControlOf, isEditingHost } from "./roles.js";
import { canScroll } from "./scroll.js";
import { isPassword, valueOf } from "./values.js";

/**
 * @typedef {object} Row
 * @property {string} key
 * @property {number} depth
 * @property {string} role
 * @property {string} name
 * @property {string} value
 * @property {string[]} states
 * @property {import("./geometry.js").Box} box
 * @property {string} [url]
 * @property {object} [frame] For an `iframe`: which frame it holds, and where.
 */

const ARIA_STATES = new Map(
  Object.entries({
    "aria-checked": { true: "checked", mixed: "mixed" },
    "aria-pressed": { true: "pressed", mixed: "mixed" },
    "aria-selected": { true: "selected" },
    "aria-expanded": { true: "expanded", false: "collapsed" },
    "aria-readonly": { true: "readonly" },
    "aria-required": { true: "required" },
    "aria-invalid": { true: "invalid" },
    "aria-multiline": { true: "multiline" },
    "aria-modal": { true: "modal" },
  }).map(([name, states]) => [name, new Map(Object.entries(states))]),
);

/** @param {Element} element */
export function isTextField(element) {
  if (element instanceof HTMLInputElement)
    return /^(text|search|url|tel|email|password|number)$/.test(element.type);
  return (
    element instanceof HTMLTextAreaElement || (element instanceof HTMLElement && element.isContentEditable)
  );
}

/**
 * The form that activating the element submits.
 * @param {Element} element
 */
export function formSubmittedBy(element) {
  const isButton = element instanceof HTMLButtonElement || element instanceof HTMLInputElement;
  return isButton && /^(submit|image)$/.test(element.type) ? element.form : null;
}

/** @param {Element} element */
export const isDisabled = (element) =>
  element.matches(":disabled, [aria-disabled=true], [aria-disabled=true] *");

/**
 * @param {Element} element
 * @returns {Record<string, unknown>}
 */
function nativeStates(element) {
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
    const holdsText = !/^(button|submit|reset|image|checkbox|radio|file|range)$/.test(element.type);
    return {
      checked: element.matches(":checked"),
      mixed: element.matches("[type=checkbox]:indeterminate"),
      editable: holdsText && !element.readOnly,
      readonly: holdsText && element.readOnly,
      required: element.required,
      invalid: element.matches(":user-invalid"),
      multiline: element instanceof HTMLTextAreaElement,
      password: isPassword(element),
    };
  }
  if (element instanceof HTMLSelectElement) return { required: element.required };
  if (element instanceof HTMLOptionElement) return { selected: element.selected };
  if (element instanceof HTMLDialogElement) return { modal: element.matches(":modal") };
  if (tagOf(element) === "summary")
    return { [element.matches("[open] > *") ? "expanded" : "collapsed"]: true };
  return isEditingHost(element) ? { editable: true, multiline: true } : {};
}

/**
 * @param {Element} element
 * @param {string} role
 */
function statesOf(element, role) {
  const control = CONTROL_ROLES.has(role);
  const submits = control && formSubmittedBy(element) !== null;
  const states = Object.entries({
    ...nativeStates(element),
    disabled: control && isDisabled(element),
    focused: element.matches(":focus") && element === focusedElement(),
    submits,
    default: submits && element.matches(":default"),
    haspopup: !/^(false)?$/.test(attribute(element, "aria-haspopup")),
    // The class names that the common style sheets give to their red buttons.
    destructive: control && /danger|destructive/i.test(attribute(element, "class")),
    scrollable: !control && element !== document.scrollingElement && canScroll(element),
  }).flatMap(([state, on]) => (on ? state : []));
  for (const name of element.getAttributeNames()) {
    const state = ARIA_STATES.get(name)?.get(attribute(element, name));
    if (state) states.push(state);
  }
  return states;
}

/**
 * What the markup calls a control that has no name, such as `.trash`. It is given as the value, so that the
 * gate still sees a control without a name.
 * @param {Element} element
 */
export function hintAt(element) {
  const longest = 60;
  const icon = element.querySelector("[class]");
  const classes = attribute(element, "class") || (icon ? attribute(icon, "class") : "");
  const id = attribute(element, "id");
  if (!id && !classes && element instanceof HTMLImageElement && element.src.startsWith("http")) {
    return new URL(element.src).pathname.split("/").at(-1)?.slice(0, longest) ?? "";
  }
  return ((id && `#${id}`) + (classes && `.${classes.split(/\s+/).join(".")}`)).slice(0, longest);
}

/**
 * @param {Element} element
 * @param {string} role
 * @returns {Row}
 */
export function describe(element, role) {
  const real = hiddenControlOf(element) ?? element;
  const name = nameOf(element, role);
  const value =
    valueOf(real, role) || (!name && (role === "button" || role === "link") ? hintAt(element) : "");
  /** @type {Row} */
  const row = {
    key: keyOf(element),
    depth: 0,
    role,
    name,
    value,
    states: statesOf(real, role),
    box: boxOf(element),
  };
  if (element instanceof HTMLAnchorElement && !/^(data|javascript):/.test(element.href))
    row.url = element.href;
  return row;
}

/** @param {Element | null} element */
export function languageOf(element) {
  const marked = lineage(element ?? document.documentElement).find((at) => at.hasAttribute("lang"));
  return marked ? attribute(marked, "lang") : "";
}

/**
 * A row in the short form that crosses the pipe.
 * @param {Row} row
 */
export function pack({ key, depth, role, name, value, states, box, url, frame }) {
  const place = [box.left, box.top, box.right - box.left, box.bottom - box.top].map(Math.round);
  return [key, depth, role, name, value, states.join(" "), ...place, url ?? "", ...(frame ? [frame] : [])];
}
