// One pass over the rendered page that turns it into rows.

import { generation, watch } from "./activity.js";
import { describe, hintAt } from "./describe.js";
import { childrenOf, isRemoved, isShown, lookOf, shadowOf, tagOf } from "./dom.js";
import { clipFor, clipsContent, clipsInside, isEmpty, overlap, placeOfFrame, touches } from "./geometry.js";
import { NAMED_BY_CONTENT } from "./names.js";
import { frameIds, isFrame, meet } from "./probe.js";
import { CONTROL_ROLES, roleOf, setOf } from "./roles.js";
import { childrenNear, holdsFixed } from "./stacks.js";
import { Flow, Ruler } from "./text.js";
import { iconButton, rowFor, unwrap } from "./worth.js";

/** @typedef {import("./describe.js").Row} Row */
/** @typedef {import("./geometry.js").Box} Box */

/**
 * What holds for the children of an element.
 * @typedef {object} Scope
 * @property {number} depth
 * @property {import("./geometry.js").Clips} clips
 * @property {Flow} flow
 * @property {boolean} mute Their words are already a name or a value, or are transparent.
 * @property {boolean} inControl
 * @property {boolean} whole Read them even if they are out of view.
 * @property {import("./search.js").Search} [search] Which of them can be passed over.
 */

const MOST_ROWS = 30_000;
/** Past this many rows, a walk also ends at this many milliseconds, so that its answer comes in time. */
const MANY_ROWS = 8000;
const LONGEST_WALK = 2000;
const LEAF_TAGS = setOf("input textarea img canvas video audio progress meter iframe frame object embed");
/** With only words inside, these take the words as their name. */
const NAMED_BY_SOLE_TEXT = setOf(
  "generic listitem cell gridcell columnheader rowheader status alert timer tooltip",
);
const KEPT_WHEN_EMPTY = setOf("cell gridcell columnheader rowheader canvas iframe progressbar meter listbox");

/** The generation in which each block was found to hold nothing fixed. @type {WeakMap<Element, number>} */
const clearedIn = new WeakMap();

export class Walk {
  /** @type {Row[]} */
  rows = [];
  everything = false;
  /** How many blocks a search has passed over. */
  pruned = 0;
  #ruler = new Ruler();
  #began = performance.now();
  omitted = { above: false, below: false, sideways: false, pastLimit: false };

  /**
   * @param {Set<Element>} changed Elements to read even if they are out of view.
   * @param {Set<Element>} aroundChanged Their ancestors.
   */
  constructor(changed = new Set(), aroundChanged = new Set()) {
    this.changed = changed;
    this.aroundChanged = aroundChanged;
  }

  /**
   * @param {Element} element
   * @param {import("./geometry.js").Clips} clips
   * @param {boolean} whole
   * @param {Scope["search"]} [search]
   */
  start(element, clips, whole, search) {
    this.everything = whole;
    const scope = { depth: 0, clips, mute: false, inControl: false, whole, search };
    this.#element(element, this.#block(element, scope));
  }

  /**
   * The scope for the children of a block, which have runs of text of their own.
   * @param {Element} block
   * @param {Omit<Scope, "flow">} inner
   * @returns {Scope}
   */
  #block(block, inner) {
    const flow = new Flow(block, (key, run) => {
      const box = this.#ruler.boxOf(run, inner.clips.flow);
      const shows = touches(box, inner.clips.flow);
      if (isEmpty(box)) return;
      if (!shows && !inner.whole) this.#passOver(box, inner.clips.flow);
      else
        this.rows.push({
          key,
          depth: inner.depth,
          role: "text",
          name: run.text,
          value: "",
          states: shows ? [] : ["offscreen"],
          box,
        });
    });
    return { ...inner, flow };
  }

  #isFull() {
    const { length } = this.rows;
    return (this.omitted.pastLimit ||=
      length >= MOST_ROWS || (length >= MANY_ROWS && performance.now() - this.#began > LONGEST_WALK));
  }

  /**
   * @param {Box} box
   * @param {Box} clip
   */
  #passOver(box, clip) {
    if (isEmpty(box) || box.right < -innerWidth) return;
    this.omitted[box.bottom <= clip.top ? "above" : box.top >= clip.bottom ? "below" : "sideways"] = true;
  }

  /**
   * Whether nothing in this block can be in view. Its content may overflow it.
   * @param {Element} block
   * @param {Box} clip
   */
  #skips(block, clip) {
    const box = block.getBoundingClientRect();
    if (touches(box, clip) || isEmpty(box) || this.aroundChanged.has(block)) return false;
    const reach = {
      left: box.left,
      top: box.top,
      right: box.left + block.scrollWidth,
      bottom: box.top + block.scrollHeight,
    };
    if (touches(reach, clip) || (clearedIn.get(block) !== generation && holdsFixed(block))) return false;
    clearedIn.set(block, generation);
    this.#passOver(box, clip);
    return true;
  }

  /**
   * @param {Element} element
   * @param {Scope} scope
   */
  #element(element, scope) {
    const style = lookOf(element);
    if (element.hasAttribute("inert")) return;
    if (isRemoved(element, style)) return iconButton(element, style, scope, this.rows);
    const { display } = style;
    const inline =
      (display === "inline" || display === "contents") && !/^(br|svg|text)$/.test(tagOf(element));
    const verdict = scope.search?.judge(element, inline);
    if (verdict === "none") {
      this.pruned++;
      return scope.flow.flush();
    }
    const clip = clipFor(style, scope.clips);
    const whole = scope.whole || this.changed.has(element);
    if (!inline) {
      scope.flow.flush();
      if (!whole && this.#skips(element, clip)) return;
      if (
        clipsContent(element, style) &&
        isEmpty(element.getBoundingClientRect()) &&
        !LEAF_TAGS.has(tagOf(element))
      )
        return;
    }
    meet(element, !inline && !whole);
    const visible = style.visibility === "visible";
    const row = visible ? rowFor(element, style, scope) : null;
    const labels =
      element instanceof HTMLLabelElement &&
      element.control &&
      isShown(element.control) &&
      !element.control.ariaLabel;
    const mute = scope.mute || style.opacity === "0" || Boolean(labels);
    const search = verdict === "inside" ? scope.search : undefined;
    const inner = { ...scope, clips: clipsInside(element, style, scope.clips), mute, whole, search };
    if (row) {
      scope.flow.flush();
      this.#withRow(element, style, row, clip, inner);
    } else if (inline) {
      this.#children(element, style, inner);
    } else {
      this.#blockChildren(element, style, inner);
    }
  }

  /**
   * Adds a row and what it holds, unless there proves to be nothing to say of it.
   * @param {Element} element
   * @param {import("./dom.js").Look} style
   * @param {Row} row
   * @param {Box} clip
   * @param {Scope} scope
   */
  #withRow(element, style, row, clip, scope) {
    const { role, states } = row;
    const [index, pruned] = [this.rows.length, this.pruned];
    const control = CONTROL_ROLES.has(role);
    const speaks =
      NAMED_BY_CONTENT.has(role) || (control && role !== "combobox") || role === "img" || row.value !== "";
    row.depth = scope.depth;
    this.rows.push(row);
    const inner = { ...scope, depth: scope.depth + 1, mute: scope.mute || speaks, inControl: control };
    if (isFrame(element))
      row.frame = { id: frameIds.get(element) ?? "", ...placeOfFrame(element), clip: overlap(clip, row.box) };
    else if (element instanceof HTMLSelectElement) this.#options(element, inner);
    else if (!LEAF_TAGS.has(tagOf(element))) this.#blockChildren(element, style, inner);

    const inside = this.rows.length - index - 1;
    const shows =
      touches(row.box, clip) || (inside > 0 && !this.rows[index + 1].states.includes("offscreen"));
    if (
      inside === 1 &&
      pruned === this.pruned &&
      !row.name &&
      NAMED_BY_SOLE_TEXT.has(role) &&
      !states.includes("scrollable") &&
      this.rows[index + 1].role === "text"
    ) {
      row.name = this.rows.pop()?.name ?? "";
    }
    const clickable = states.includes("clickable") && !isEmpty(row.box);
    if (clickable && inside === 0 && !row.name) row.value ||= hintAt(element);
    if (!shows) states.push("offscreen");
    if (inside > 0) return unwrap(this.rows, index);
    if (!shows && !scope.whole) this.#passOver(row.box, clip);
    else if (control || clickable || (row.name && !scope.mute) || KEPT_WHEN_EMPTY.has(role)) return;
    this.rows.pop();
  }

  /**
   * A drop-down list's options have no boxes, not even while the browser shows them.
   * @param {HTMLSelectElement} select
   * @param {Scope} scope
   */
  #options(select, scope) {
    const dropDown = roleOf(select) === "combobox";
    const closed = dropDown && !(CSS.supports("selector(:open)") && select.matches(":open"));
    if (closed && !this.everything) return;
    for (const option of select.options) {
      if (getComputedStyle(option).display === "none") continue;
      const row = { ...describe(option, "option"), depth: scope.depth };
      if (dropDown) row.box = select.getBoundingClientRect();
      if (closed) row.states.push("closed");
      else if (!dropDown && !touches(row.box, scope.clips.flow)) row.states.push("offscreen");
      if (scope.whole || !row.states.includes("offscreen")) this.rows.push(row);
      else this.#passOver(row.box, scope.clips.flow);
    }
  }

  /**
   * @param {Element} element
   * @param {import("./dom.js").Look} style
   * @param {Scope} scope
   */
  #blockChildren(element, style, scope) {
    const inner = this.#block(element, scope);
    this.#children(element, style, inner);
    inner.flow.flush();
  }

  /**
   * @param {Element} element
   * @param {import("./dom.js").Look} style
   * @param {Scope} scope
   */
  #children(element, style, scope) {
    if (style.contentVisibility === "hidden") return;
    const shadow = shadowOf(element);
    if (shadow) watch(shadow);
    const speaks = !scope.mute && style.visibility === "visible";
    const children = scope.whole
      ? childrenOf(element)
      : childrenNear(element, scope.clips.flow, this.aroundChanged);
    for (const child of children) {
      if (this.#isFull()) return;
      if (child instanceof Element) this.#element(child, scope);
      else if (speaks) scope.flow.add(/** @type {Text} */ (child));
    }
  }
}
