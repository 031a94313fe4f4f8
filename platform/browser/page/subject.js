// What an action would really act on. The gate judges this.

import { aimAt, controlAround, coveredBy, elementAt, mayReveal } from "./aim.js";
import { describe, formSubmittedBy, isTextField, languageOf, pack } from "./describe.js";
import { Refusal, attribute, descendantsOf, focusedElement, isShown, lineage } from "./dom.js";
import { clipAround, placeOfFrame, touches } from "./geometry.js";
import { keyOf } from "./keys.js";
import { nameOf, wordsOf } from "./names.js";
import { frameIds, isFrame, meet } from "./probe.js";
import { targetOf } from "./read.js";
import { CONTROL_ROLES, hiddenControlOf, isClickable, isControl, roleOf, setOf } from "./roles.js";
import { rangeOf } from "./text.js";
import { valueOf } from "./values.js";

/** @typedef {import("./geometry.js").Spot} Spot */
/** @typedef {import("./read.js").Target} Target */

const SURROUNDINGS =
  setOf(`dialog alertdialog form search menu menubar toolbar tablist navigation row listitem group
  radiogroup listbox tree region`);
const TOLD_BY_WORDS = setOf("row listitem dialog alertdialog");
const PRESSED_BY_KEYS = setOf(
  "button link checkbox radio switch tab option treeitem menuitem menuitemcheckbox menuitemradio",
);

/** @param {Element} element */
function portray(element, byWords = true) {
  const row = describe(element, roleOf(element));
  if (!CONTROL_ROLES.has(row.role)) {
    if (byWords) row.name ||= wordsOf(element);
    if (isClickable(element, getComputedStyle(element))) row.states.push("clickable");
  }
  return pack(row);
}

/** @param {Target} target */
function portrayTarget({ element, key, run }) {
  if (!run) return portray(element);
  return pack({
    key,
    depth: 0,
    role: "text",
    name: run.text,
    value: "",
    states: [],
    box: rangeOf(run).getBoundingClientRect(),
  });
}

/** @param {Element} element */
function surroundingsOf(element) {
  const around = lineage(element)
    .slice(1)
    .filter((at) => SURROUNDINGS.has(roleOf(at)));
  return around.reverse().map((at) => portray(at, TOLD_BY_WORDS.has(roleOf(at))));
}

/**
 * The fields of a form or dialog, as a person would check them. Hidden ones hold tokens, and are left out.
 * @param {Element} container
 */
function fieldsOf(container) {
  const members = new Set(descendantsOf(container));
  if (container instanceof HTMLFormElement) {
    // A field named "elements" hides the property from a plain read.
    for (const member of Reflect.get(HTMLFormElement.prototype, "elements", container)) members.add(member);
  }
  return [...members].flatMap((field) => {
    const role = roleOf(field);
    const name = () => nameOf(field, role) || attribute(field, "name");
    if (/^(checkbox|radio|switch)$/.test(role))
      return [[name(), String(field.matches(":checked, [aria-checked=true]"))]];
    const holdsValue =
      /^(textbox|searchbox|combobox|listbox|slider|spinbutton)$/.test(role) || field.matches("[type=file]");
    return holdsValue && !field.matches("[type=hidden]") ? [[name(), valueOf(field, role)]] : [];
  });
}

/**
 * What Enter or Space activates while `focused` has the focus.
 * @param {Element} focused
 * @param {string} key
 */
function activatedByKey(focused, key) {
  const form =
    focused instanceof HTMLInputElement || focused instanceof HTMLSelectElement ? focused.form : null;
  if (key === "Enter" && form && roleOf(focused) !== "button") {
    const root = /** @type {Document | ShadowRoot} */ (form.getRootNode());
    return (
      [...root.querySelectorAll("button, input")].find((button) => formSubmittedBy(button) === form) ?? form
    );
  }
  return PRESSED_BY_KEYS.has(roleOf(focused)) ? focused : undefined;
}

/**
 * What a click on `hit` is passed on to.
 * @param {Element} hit
 */
function activatedByClick(hit) {
  const control = controlAround(hit);
  return control instanceof HTMLLabelElement ? (control.control ?? control) : control;
}

/**
 * The field that keys for `element` go to. A custom element or a combo box may wrap the real one.
 * @param {Element} element
 */
export function fieldIn(element) {
  if (element instanceof HTMLLabelElement && element.control) return element.control;
  if (element.matches("input, select") || isTextField(element)) return element;
  const fields = [...descendantsOf(element)].filter(
    (inner) => isShown(inner) && inner.matches("input, textarea, select, [contenteditable]"),
  );
  return fields.length === 1 ? fields[0] : element;
}

/** @param {Element} frame */
const insideFrame = (frame) => ({ inside: { id: frameIds.get(frame) ?? "", ...placeOfFrame(frame) } });

/**
 * @param {object} question
 * @param {string} [question.key] The target. With neither this nor `spot` it is the focused element.
 * @param {Spot} [question.spot]
 * @param {"pointer" | "keys" | "none"} question.reach What must be able to get at the target.
 * @param {string} question.press `Enter` or `Space`, if the action presses one.
 */
export function examine({ key, spot, reach, press }) {
  const page = { url: location.href, language: languageOf(null) };
  let hit = spot ? elementAt(spot) : null;
  const found = key ? null : spot ? hit && (controlAround(hit) ?? hit) : focusedElement();
  if (found) meet(found, true);
  const frame = hit ?? found;
  if (frame && isFrame(frame)) return insideFrame(frame);
  if (!key && (!found || (hit && hit === found && hit.matches("html, body") && !isControl(hit))))
    return { ...page, spot };

  const target = found ? { element: found, key: keyOf(found) } : targetOf(key ?? "");
  if (reach === "keys" && !target.run && !hiddenControlOf(target.element))
    target.element = fieldIn(target.element);
  const { element } = target;
  const dropDown = element instanceof HTMLOptionElement ? element.closest("select") : null;
  const aimed = dropDown && roleOf(dropDown) === "combobox" ? { element: dropDown, key: "" } : target;
  let needsReveal = false;
  if (key && reach !== "none" && !(reach === "keys" && element === focusedElement())) {
    if (
      !lineage(aimed.element)
        .find((at) => getComputedStyle(at).display !== "contents")
        ?.checkVisibility()
    ) {
      throw new Refusal("not_actionable", "the element is hidden now; read the window again");
    }
    const aim = aimAt(aimed, reach === "keys");
    needsReveal = !aim;
    spot = aim?.spot;
    hit = aimed === target ? (aim?.hit ?? null) : null;
  }
  let activates =
    reach === "pointer"
      ? activatedByClick(hit ?? element)
      : press
        ? activatedByKey(element, press)
        : undefined;
  if (activates === element && !press) activates = undefined;
  const acting = activates ?? element;
  const submitted = acting instanceof HTMLFormElement ? acting : formSubmittedBy(acting);
  const container =
    submitted ??
    (press || roleOf(acting) === "button"
      ? lineage(acting).find((at) => /dialog|form/.test(roleOf(at)))
      : null);
  const activated = activates && portray(activates, activates !== submitted);
  // A form with no button is submitted by Enter all the same.
  if (activated && activates === submitted) activated[5] += " submits";
  return {
    url: page.url,
    language: languageOf(element),
    element: portrayTarget(target),
    activates: activated,
    surroundings: surroundingsOf(acting),
    form: container ? fieldsOf(container) : [],
    needsReveal,
    spot,
    inDropDown: aimed !== target,
  };
}

/**
 * Carries a spot in a child frame into this one, and checks that the pointer would get through.
 * @param {{id: string, spot?: Spot, checked: boolean}} question
 */
export function throughFrame({ id, spot, checked }) {
  const frames = [...descendantsOf(document.documentElement)].filter(isFrame);
  for (const frame of frames) meet(frame, true);
  const frame = frames.find((candidate) => frameIds.get(candidate) === id);
  if (!frame)
    throw new Refusal("stale_ref", "the element's frame is no longer on the page; read the window again");
  const place = placeOfFrame(frame);
  const answer = { ...place, surroundings: surroundingsOf(frame), needsReveal: false };
  if (!spot || !checked) return answer;
  const [x, y] = [place.x + spot.x * place.scale, place.y + spot.y * place.scale];
  const hit = touches({ left: x, top: y, right: x, bottom: y }, clipAround(frame))
    ? elementAt({ x, y })
    : null;
  if (hit === frame) return answer;
  if (!hit || mayReveal(frame, hit)) return { ...answer, needsReveal: true };
  throw coveredBy(hit, frame);
}
