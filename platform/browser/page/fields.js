// Preparing fields for input. The browser's own pickers cannot be reached with the pointer, so a list or a
// slider is set to the value next to the one wanted, and one real key press takes it there.

import { arm } from "./activity.js";
import { isTextField } from "./describe.js";
import {
  Refusal,
  attribute,
  descendantsOf,
  focusedElement,
  holds,
  isShown,
  referredTo,
  squeeze,
} from "./dom.js";
import { keyOf } from "./keys.js";
import { nameOf, wordsOf } from "./names.js";
import { targetOf } from "./read.js";
import { isControl, roleOf } from "./roles.js";
import { fieldIn } from "./subject.js";

/**
 * What Offstage must send next: a click on the target, clicks on options, a key, or the text, over the
 * selection or over all.
 * @typedef {{send: "nothing" | "click" | "custom"} | {send: "options", keys: string[]}
 *   | {send: "key", key: string} | {send: "insert" | "replace", text: string}} Plan
 */

const OPTIONS_LISTED = 20;
const FORMATS = new Map([
  ["date", "2030-12-31"],
  ["time", "23:59"],
  ["datetime-local", "2030-12-31T23:59"],
  ["month", "2030-12"],
  ["week", "2030-W52"],
  ["color", "#ff8800"],
]);

/** Sets the wanted value if the page swallows the key that should. @type {(() => void) | null} */
let fallback = null;
addEventListener("input", () => (fallback = null), true);

export function finishNudge() {
  fallback?.();
  fallback = null;
}

/** @param {Element} field */
function announce(field) {
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * @param {string} label
 * @param {string[]} labels
 */
function noSuchOption(label, labels) {
  const listed = labels.slice(0, OPTIONS_LISTED);
  const list = listed.map(() => "{}").join(", ") + (labels.length > listed.length ? " and more" : "");
  return new Refusal(
    "no_element",
    `there is no option {}; the options are ${list || "none"}`,
    label,
    ...listed,
  );
}

/**
 * The choices that have this label exactly, else ignoring case.
 * @template T
 * @param {T[]} choices
 * @param {(choice: T) => string} labelOf
 * @param {string} label
 */
function labelled(choices, labelOf, label) {
  const wanted = squeeze(label);
  const exact = choices.filter((choice) => squeeze(labelOf(choice)) === wanted);
  const found =
    exact.length > 0
      ? exact
      : choices.filter((choice) => squeeze(labelOf(choice)).toLowerCase() === wanted.toLowerCase());
  if (found.length > 1)
    throw new Refusal("ambiguous", "several options are called {}; click the right one by its ref", label);
  return found.at(0);
}

/**
 * @param {HTMLSelectElement} select
 * @param {string} label
 */
function optionNamed(select, label) {
  const options = [...select.options].filter((option) => !option.hidden);
  const option = labelled(options, (choice) => choice.label, label);
  if (!option)
    throw noSuchOption(
      label,
      options.map((choice) => choice.label),
    );
  if (option.matches(":disabled")) throw new Refusal("not_actionable", "the option {} is disabled", label);
  return option;
}

/**
 * @param {HTMLSelectElement} select
 * @param {HTMLOptionElement} option
 * @returns {Plan}
 */
function planOption(select, option) {
  // Losing the focus closes the list, which would otherwise take the key.
  select.blur();
  select.focus({ preventScroll: true });
  if (option.selected) return { send: "nothing" };
  select.selectedIndex = option.index - 1;
  fallback = () => {
    option.selected = true;
    announce(select);
  };
  return { send: "key", key: "ArrowDown" };
}

/**
 * @param {HTMLInputElement} input
 * @param {string} text
 * @returns {Plan}
 */
function planPicker(input, text) {
  const trial = /** @type {HTMLInputElement} */ (input.cloneNode());
  trial.value = text;
  if (input.type === "range" && (text === "" || trial.valueAsNumber !== Number(text))) {
    throw new Refusal(
      "bad_request",
      "the slider takes numbers from {} to {} in steps of {}",
      input.min || "0",
      input.max || "100",
      input.step || "1",
    );
  }
  if (text !== "" && (input.type === "color" ? trial.value !== text.toLowerCase() : trial.value === "")) {
    throw new Refusal(
      "bad_request",
      `this field takes a value such as ${FORMATS.get(input.type)}, not {}`,
      text,
    );
  }
  input.focus({ preventScroll: true });
  const wanted = trial.value;
  if (input.value === wanted) return { send: "nothing" };
  const set = () => {
    input.value = wanted;
    announce(input);
  };
  if (input.type !== "range" || input.step === "any") {
    set();
    return { send: "nothing" };
  }
  const rises = trial.valueAsNumber > input.valueAsNumber;
  trial.stepUp(rises ? -1 : 1);
  input.value = trial.value;
  fallback = set;
  return { send: "key", key: rises ? "ArrowUp" : "ArrowDown" };
}

/**
 * Gives an element the focus, or says that it will not take it.
 * @param {Element} field
 */
function takeFocus(field) {
  if (field instanceof HTMLElement || field instanceof SVGElement) field.focus({ preventScroll: true });
  const focused = focusedElement();
  if (!focused || !(holds(field, focused) || (isTextField(focused) && holds(focused, field)))) {
    throw new Refusal(
      "not_actionable",
      "the element does not take the keyboard's focus; click it, then send the keys with no target",
    );
  }
}

/**
 * Readies a target for keys. A field that did not have the focus gets its caret at the end.
 * @param {{key: string}} request
 */
export function focus({ key }) {
  const field = fieldIn(targetOf(key).element);
  if (field === focusedElement()) return;
  takeFocus(field);
  if (isTextField(field)) getSelection()?.modify("move", "forward", "documentboundary");
}

/**
 * @param {{key: string, text: string, choosing: boolean}} request `choosing` is `select` rather than `fill`.
 * @returns {Plan}
 */
export function planValue({ key, text, choosing }) {
  const { element } = targetOf(key);
  const field = fieldIn(element);
  const role = roleOf(field);
  arm();
  const select = field.closest("select");
  if (select && field instanceof HTMLOptionElement) return planOption(select, field);
  if (select && role === "combobox") return planOption(select, optionNamed(select, text));
  if (select)
    return { send: "options", keys: text.split("\n").map((label) => keyOf(optionNamed(select, label))) };
  if (choosing && field instanceof HTMLInputElement && field.list) choosing = false;
  if (choosing || (role === "combobox" && !isTextField(field))) {
    if (
      /^(combobox|listbox|radiogroup|textbox|searchbox)$/.test(role) ||
      /true|listbox|menu/.test(attribute(field, "aria-haspopup"))
    ) {
      return { send: "custom" };
    }
    throw new Refusal(
      "bad_request",
      "the element does not say that it is a list; click it, then click the option",
    );
  }
  if (/^(checkbox|radio|switch|menuitemcheckbox|menuitemradio)$/.test(role)) {
    if (text !== "true" && text !== "false")
      throw new Refusal("bad_request", `a ${role} takes true or false, not {}`, text);
    if (field.matches(":checked, [aria-checked=true]") === (text === "true")) return { send: "nothing" };
    if (/radio/.test(role) && text === "false")
      throw new Refusal("bad_request", "a radio button is cleared by choosing another");
    return { send: "click" };
  }
  if (field.matches("[readonly], [aria-readonly=true]"))
    throw new Refusal("not_actionable", "the field is read-only; a click may open a picker for it");
  if (field instanceof HTMLInputElement && (field.type === "range" || FORMATS.has(field.type)))
    return planPicker(field, text.trim());
  if (!isTextField(field)) {
    if (role === "slider" || role === "spinbutton") return { send: "custom" };
    throw new Refusal(
      "bad_request",
      `${role === "generic" ? "this element" : `a ${role}`} holds no text; fill a field, or click it`,
    );
  }
  if (field.matches("[type=number]") && Number.isNaN(Number(text)))
    throw new Refusal("bad_request", "this field takes a number, not {}", text);
  takeFocus(field);
  if (!(field instanceof HTMLInputElement)) return { send: "replace", text };
  field.select();
  // A line break in a one-line field could submit its form.
  return { send: "insert", text: text.replace(/[\r\n]+/g, " ") };
}

/**
 * The key of the shown option that has this label, in a list that a page built itself.
 * @param {{key: string, text: string, must: boolean, opened: boolean}} request Until the control has been
 *   `opened`, only its own options count.
 */
export function findOption({ key, text, must, opened }) {
  const control = targetOf(key).element;
  const own = [control, ...referredTo(control, "aria-controls"), ...referredTo(control, "aria-owns")];
  const shownIn = (/** @type {Element[]} */ roots) =>
    [...new Set(roots.flatMap((root) => [...descendantsOf(root)]))].filter(isShown);
  const isOption = (/** @type {Element} */ element) =>
    /^(option|menuitemradio|radio|treeitem)$/.test(roleOf(element));
  let options = shownIn(own).filter(isOption);
  if (options.length === 0 && opened) {
    const shown = shownIn([document.documentElement]).filter((element) => !shownBefore.has(element));
    options = shown.filter(isOption);
    // A list with no roles: the innermost of the plain things that came up.
    if (options.length === 0)
      options = shown.filter(
        (element) =>
          !element.firstElementChild &&
          element.textContent?.trim() &&
          !isControl(element) &&
          !element.closest("a[href], button, [role=menuitem]"),
      );
  }
  if (!opened) shownBefore = new WeakSet(shownIn([document.documentElement]));
  const labelOf = (/** @type {Element} */ option) => nameOf(option, roleOf(option)) || wordsOf(option);
  const option = labelled(options, labelOf, text);
  if (!option && must) throw noSuchOption(text, options.map(labelOf));
  return option ? keyOf(option) : null;
}

/** What showed before a custom list was opened. @type {WeakSet<Element>} */
let shownBefore = new WeakSet();

/**
 * The number that a custom slider stands at.
 * @param {{key: string}} request
 */
export function numberOf({ key }) {
  const { element } = targetOf(key);
  takeFocus(element);
  const number = parseFloat(attribute(element, "aria-valuenow"));
  if (Number.isNaN(number))
    throw new Refusal("not_actionable", "the slider does not say its value; drag it, or send it arrow keys");
  return number;
}

/**
 * The file field that the target is or wraps; null if the page opens one by script.
 * @param {string} key
 */
export function fileField(key) {
  const field = fieldIn(targetOf(key).element);
  arm();
  return field.matches("input[type=file]") ? field : null;
}
