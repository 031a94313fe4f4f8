// Which elements are worth a row.

import { describe, hintAt } from "./describe.js";
import { isShown } from "./dom.js";
import { areaOf, clipFor, isEmpty, touches, viewport } from "./geometry.js";
import { keyOf } from "./keys.js";
import { meet } from "./probe.js";
import { CONTROL_ROLES, isClickable, roleOf, setOf } from "./roles.js";
import { canScroll } from "./scroll.js";

const LARGEST_ICON = 48;
const MAY_BE_CLICKABLE = setOf(
  "generic img canvas heading article figure listitem row cell gridcell columnheader rowheader",
);

/**
 * The row that an element deserves; null if it only lays things out.
 * @param {Element} element
 * @param {import("./dom.js").Look} style
 * @param {import("./walk.js").Scope} scope
 */
export function rowFor(element, style, scope) {
  const role = roleOf(element);
  const control = CONTROL_ROLES.has(role);
  if (!control && scope.inControl && role !== "group" && role !== "menu" && role !== "listbox") return null;
  const clickable =
    MAY_BE_CLICKABLE.has(role) &&
    (isClickable(element, style) || (role === "generic" && element.getAttribute("tabindex") === "0"));
  if (
    role === "generic" &&
    !clickable &&
    (style.overflowX === "visible" || element === document.scrollingElement || !canScroll(element))
  )
    return null;
  const row = describe(element, role);
  // A listener on most of the page serves the controls inside it.
  if (clickable && (areaOf(row.box) < areaOf(viewport()) / 2 || !element.firstElementChild))
    row.states.push("clickable");
  return row;
}

/**
 * Pages hide icons from screen readers that are the only way to do a thing. Their words stay hidden.
 * @param {Element} element
 * @param {import("./dom.js").Look} style
 * @param {import("./walk.js").Scope} scope
 * @param {import("./describe.js").Row[]} rows Where to add it.
 */
export function iconButton(element, style, scope, rows) {
  if (style.display === "none" || scope.inControl || !isShown(element)) return;
  const box = element.getBoundingClientRect();
  const shows = touches(box, clipFor(style, scope.clips));
  if (isEmpty(box) || Math.max(box.width, box.height) > LARGEST_ICON || !(shows || scope.whole)) return;
  meet(element, false);
  if (!element.matches("a, button") && !isClickable(element, style)) return;
  const states = shows ? ["clickable"] : ["clickable", "offscreen"];
  rows.push({
    key: keyOf(element),
    depth: scope.depth,
    role: "generic",
    name: "",
    value: hintAt(element),
    states,
    box,
  });
}

/**
 * Takes out a row that only wraps controls. Its listener serves them, and it has nothing of its own to click.
 * @param {import("./describe.js").Row[]} rows
 * @param {number} index
 */
export function unwrap(rows, index) {
  const { role, name, depth, states } = rows[index];
  if (role !== "generic" || states.includes("scrollable")) return;
  const inside = rows.slice(index + 1);
  if (inside.length === 0 || (name && name !== inside[0].name)) return;
  if (inside.some((row) => row.depth === depth + 1 && /^(text|img|heading|canvas)$/.test(row.role))) return;
  if (!inside.some((row) => CONTROL_ROLES.has(row.role) || row.states.includes("clickable"))) return;
  for (const row of inside) row.depth--;
  rows.splice(index, 1);
}
