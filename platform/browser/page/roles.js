// ARIA's roles, as far as Offstage tells them apart.

import { attribute, isShown, parentOf, tagOf } from "./dom.js";
import { listening } from "./probe.js";

/** @param {string} list */
export const setOf = (list) => new Set(list.trim().split(/\s+/));

export const CONTROL_ROLES =
  setOf(`button checkbox combobox link menuitem menuitemcheckbox menuitemradio option
  radio scrollbar searchbox slider spinbutton switch tab textbox treeitem`);

const OTHER_ROLES =
  setOf(`grid list listbox listitem menu menubar radiogroup tablist toolbar tree treegrid table
  row cell gridcell columnheader rowheader alert alertdialog application article banner complementary contentinfo
  dialog figure form group log main navigation region search status tabpanel timer tooltip heading img meter
  progressbar separator`);

/** @param {Record<string, string>} byRole Each role, with the words that have it. */
const invert = (byRole) =>
  new Map(Object.entries(byRole).flatMap(([role, words]) => words.split(" ").map((word) => [word, role])));

const ROLE_OF_TAG = invert({
  article: "article",
  button: "button summary",
  canvas: "canvas",
  columnheader: "th",
  complementary: "aside",
  dialog: "dialog",
  figure: "figure",
  form: "form",
  group: "fieldset details optgroup video audio",
  heading: "h1 h2 h3 h4 h5 h6",
  iframe: "iframe frame",
  img: "img",
  list: "ul ol menu",
  listitem: "li",
  main: "main",
  meter: "meter",
  navigation: "nav",
  option: "option",
  progressbar: "progress",
  row: "tr",
  search: "search",
  status: "output",
  table: "table",
  cell: "td",
  textbox: "textarea",
});

const ROLE_OF_INPUT = invert({
  button: "button submit reset image file",
  checkbox: "checkbox",
  radio: "radio",
  searchbox: "search",
  slider: "range",
  spinbutton: "number",
});

const ROLE_ALIASES = invert({ img: "image", link: "doc-backlink doc-biblioref doc-glossref doc-noteref" });

/** @param {Element} element */
export function isEditingHost(element) {
  return (
    element instanceof HTMLElement && element.isContentEditable && !element.parentElement?.isContentEditable
  );
}

/**
 * The control that a label stands in for, as when a page hides a checkbox and styles its label.
 * @param {Element} element
 */
export function hiddenControlOf(element) {
  const control = element instanceof HTMLLabelElement ? element.control : null;
  return control instanceof HTMLInputElement &&
    /^(checkbox|radio|file)$/.test(control.type) &&
    !isShown(control)
    ? control
    : null;
}

/**
 * @param {Element} element
 * @returns {string}
 */
function implicitRole(element) {
  if (element instanceof HTMLInputElement)
    return ROLE_OF_INPUT.get(element.type) ?? (element.list ? "combobox" : "textbox");
  if (element instanceof HTMLSelectElement)
    return element.multiple || element.size > 1 ? "listbox" : "combobox";
  if (isEditingHost(element)) return "textbox";
  const tag = tagOf(element);
  switch (tag) {
    case "a":
      return element.hasAttribute("href") || element.hasAttribute("xlink:href") ? "link" : "generic";
    case "label": {
      const control = hiddenControlOf(element);
      return control ? implicitRole(control) : "generic";
    }
    case "header":
    case "footer":
      if (element.closest("article, aside, main, nav, section")) return "generic";
      return tag === "header" ? "banner" : "contentinfo";
    case "section":
      return element.matches("[aria-label], [aria-labelledby]") ? "region" : "generic";
    case "svg":
      return element.matches("[aria-label], :has(> title)") ? "img" : "generic";
    case "th":
      return element.matches("[scope=row], :has(~ td):not([scope=col], thead *)")
        ? "rowheader"
        : "columnheader";
    case "tr":
    case "td":
      if (element.closest("table")?.matches("[role=presentation], [role=none]")) return "generic";
  }
  return ROLE_OF_TAG.get(tag) ?? "generic";
}

/** @param {Element} element */
export function roleOf(element) {
  const stated = attribute(element, "role");
  if (!stated || /^i?frame$/.test(tagOf(element))) return implicitRole(element);
  for (const word of stated.toLowerCase().split(/\s+/)) {
    const role = ROLE_ALIASES.get(word) ?? word;
    if (CONTROL_ROLES.has(role) || OTHER_ROLES.has(role)) return role;
  }
  const implicit = implicitRole(element);
  return /^(none|presentation)$/.test(stated) && !CONTROL_ROLES.has(implicit) ? "generic" : implicit;
}

/**
 * Whether the element answers to the pointer although its role does not say so. A listener on an ancestor
 * leaves no trace on the element but the cursor.
 * @param {Element} element
 * @param {import("./dom.js").Look} style
 */
export function isClickable(element, style) {
  if (element === document.body || element === document.documentElement) return false;
  if (element instanceof HTMLLabelElement && element.control) return false;
  if (listening.has(element) || element.getAttribute("draggable") === "true") return true;
  if (!/^(pointer|grab|move|\w+-resize)$/.test(style.cursor)) return false;
  const parent = parentOf(element);
  return !parent || getComputedStyle(parent).cursor !== style.cursor;
}

/** @param {Element} element */
export const isControl = (element) => CONTROL_ROLES.has(roleOf(element));
