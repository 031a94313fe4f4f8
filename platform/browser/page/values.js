// What fields hold. A password leaves the page only so that Offstage can strike it from everything else.

import { attribute, squeeze } from "./dom.js";

/** A "show password" button changes a field's type, so a field that was ever one stays one. @type {WeakSet<Element>} */
export const passwordFields = new WeakSet();

/** @type {Set<string>} */
const passwordsSeen = new Set();

/** @param {Element} element */
export function isPassword(element) {
  if (!(element instanceof HTMLInputElement)) return false;
  if (
    element.type === "password" ||
    /(current|new)-password/.test(element.autocomplete) ||
    /disc|circle|square/.test(getComputedStyle(element).getPropertyValue("-webkit-text-security"))
  ) {
    passwordFields.add(element);
  }
  if (!passwordFields.has(element)) return false;
  passwordsSeen.add(element.value);
  return true;
}

export function takePasswords() {
  for (const field of document.querySelectorAll("input[type=password]")) isPassword(field);
  const passwords = [...passwordsSeen];
  passwordsSeen.clear();
  return passwords;
}

/**
 * @param {Element} element
 * @param {string} role
 */
export function valueOf(element, role) {
  if (element instanceof HTMLInputElement) {
    if (isPassword(element)) return element.value ? "•" : "";
    if (element.type === "file") return [...(element.files ?? [])].map((file) => file.name).join(", ");
    return /^(button|submit|reset|image|checkbox|radio)$/.test(element.type) ? "" : element.value;
  }
  if (element instanceof HTMLTextAreaElement) return element.value;
  if (element instanceof HTMLSelectElement)
    return [...element.selectedOptions].map((option) => option.label).join(", ");
  if (element instanceof HTMLProgressElement || element instanceof HTMLMeterElement)
    return String(element.value);
  const stated = attribute(element, "aria-valuetext") || attribute(element, "aria-valuenow");
  if (stated || !(element instanceof HTMLElement)) return stated;
  if (role === "textbox" || role === "searchbox")
    return element.innerText.replace(/\n+$/, "").replaceAll("\u00a0", " ");
  return role === "combobox" && !element.querySelector("input, [role=option]")
    ? squeeze(element.innerText)
    : "";
}
