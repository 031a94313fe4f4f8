// Whether a read would give what it gave before.

import { generation, watchedRoots } from "./activity.js";
import { focusedElement } from "./dom.js";

/** @type {unknown[]} */
let lastFacts = [];
let version = 0;

/**
 * Another origin's sheet cannot be read, nor changed by the page.
 * @param {CSSStyleSheet} sheet
 */
function ruleCount(sheet) {
  try {
    return sheet.disabled ? -1 : sheet.cssRules.length;
  } catch {
    return 0;
  }
}

/**
 * What a script can change with no event and no mutation.
 * @param {Document | ShadowRoot} root
 */
function quietFacts(root) {
  const fields = /** @type {NodeListOf<HTMLInputElement>} */ (
    root.querySelectorAll("input, textarea, option")
  );
  return [
    ...[...root.styleSheets, ...root.adoptedStyleSheets].map(ruleCount),
    ...[...fields].flatMap((field) => [field.value, field.matches(":checked"), field.indeterminate]),
  ];
}

export function stamp() {
  const { scrollWidth, scrollHeight } = document.documentElement ?? {};
  const whole = [generation, location.href, document.readyState, focusedElement(), scrollWidth, scrollHeight];
  const facts = [whole, ...watchedRoots().map(quietFacts)].flat();
  if (facts.length !== lastFacts.length || facts.some((fact, index) => fact !== lastFacts[index])) version++;
  lastFacts = facts;
  return String(version);
}
