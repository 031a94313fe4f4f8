// Every node is built here, from text alone, so nothing that a window says can become markup.

const toastMs = 7000;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {...(Node | string)} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Spells out the control characters and direction marks with which a text could pose as another.
 * @param {string} text */
export const plain = (text) =>
  text.replace(/(?![\n\t\u200d])[\p{Cc}\p{Cf}]/gu, (mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`);

/** Leaves an unchanged text alone, so that it is not read out again and stays selected.
 * @param {Element} element
 * @param {string} text */
export function setText(element, text) {
  if (element.textContent !== plain(text)) element.textContent = plain(text);
}

/** @param {unknown} problem */
export function toast(problem) {
  const text = plain(problem instanceof Error ? problem.message : String(problem));
  const note = h("p", {}, text.charAt(0).toUpperCase() + text.slice(1));
  byId("toasts").replaceChildren(note);
  setTimeout(() => note.remove(), toastMs);
}

/** A handler that shows its failure, and keeps a form from being submitted.
 * @param {() => unknown} action
 * @returns {(event: Event) => Promise<void>} */
export const attempt = (action) => async (event) => {
  if (event.type === "submit") event.preventDefault();
  try {
    await action();
  } catch (problem) {
    toast(problem);
  }
};

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {string} [style]
 */
export function button(label, action, style = "") {
  const element = h("button", { type: "button", class: style }, label);
  element.onclick = attempt(action);
  return element;
}

/**
 * @param {string} title
 * @param {string} warning
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function confirmed(title, warning, yes) {
  const dialog = h("dialog", { class: "panel", "aria-label": title });
  const choices = [button("Cancel", () => dialog.close()), button(yes, () => dialog.close("yes"), "primary")];
  const words = [h("h2", {}, title), h("p", {}, plain(warning))];
  dialog.append(h("div", { class: "stack" }, ...words, h("div", { class: "row end" }, ...choices)));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}
