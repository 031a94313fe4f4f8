import { attempt, button, h, plain } from "./dom.js";
import { Hand, handPad } from "./hand.js";

/** @typedef {import("./hand.js").Prompt} Prompt */

/** @type {Record<string, string>} */
const titles = { select: "Choose an option", file: "Choose a file" };
const optionsShown = 8;

/** @param {Prompt} prompt */
function fieldFor({ kind, options }) {
  if (kind === "text") return h("input", { "aria-label": "Answer", value: options[0] ?? "" });
  if (kind === "file")
    return h("textarea", {
      "aria-label": "Files",
      placeholder: "Full paths on the machine that runs Offstage, one to a line",
    });
  if (kind !== "select") return null;
  const size = String(Math.max(2, Math.min(optionsShown, options.length)));
  const choices = options.map((label, index) => h("option", { value: String(index) }, plain(label)));
  return h("select", { "aria-label": "Options", size, required: "" }, ...choices);
}

/** A dialog, select list or file chooser, none of which a tab's frames show.
 * @param {Prompt} prompt
 * @param {Hand} hand */
function promptForm(prompt, hand) {
  const title = titles[prompt.kind] ?? "The page says";
  const field = fieldFor(prompt);
  const cancel = button("Cancel", () => hand.send({ kind: "cancel" }));
  cancel.hidden = prompt.kind === "alert";
  const form = h(
    "form",
    { class: "panel prompt", role: "dialog", "aria-label": title },
    h("h2", {}, title),
    ...(prompt.message ? [h("p", {}, plain(prompt.message))] : []),
    ...(field ? [field] : []),
    h("div", { class: "row end" }, cancel, h("button", { class: "primary" }, "OK")),
  );
  form.onsubmit = attempt(() => hand.send({ kind: "answer", text: field?.value ?? "" }));
  return form;
}

/** Lays the person's controls over a live view until the signal fires.
 * @param {string} id
 * @param {import("./screen.js").LiveScreen} screen
 * @param {() => void} leave Takes the keyboard out of the view.
 * @param {AbortSignal} signal */
export function takeOver(id, screen, leave, signal) {
  const address = h("input", { class: "grow", "aria-label": "Address", spellcheck: "false" });
  const picker = h("select", { "aria-label": "Tab" });
  /** @type {HTMLFormElement | null} */
  let form = null;
  const shown = { tabs: "", prompt: "null", tab: "", url: "" };

  const hand = new Hand(
    id,
    ({ tabs, prompt }) => {
      if (signal.aborted) return;
      if (shown.tabs !== (shown.tabs = JSON.stringify(tabs))) {
        picker.replaceChildren(
          ...tabs.map((tab) => h("option", { value: tab.windowID }, plain(tab.title || tab.url))),
        );
        picker.value = shown.tab;
      }
      if (shown.prompt === (shown.prompt = JSON.stringify(prompt))) return;
      form?.remove();
      form = prompt && promptForm(prompt, hand);
      if (form) screen.element.append(form);
      /** @type {HTMLElement} */ (form?.querySelector("input, select, textarea, .primary") ?? pad).focus();
    },
    signal,
  );
  const pad = handPad(hand, screen, leave, signal);
  screen.element.append(pad);
  pad.focus({ preventScroll: true });
  signal.addEventListener("abort", () => [pad, form].forEach((element) => element?.remove()));

  const navigate = (/** @type {string} */ text) => {
    hand.send({ kind: "navigate", text });
    pad.focus();
  };
  const [back, reload] = [button("Back", () => navigate("back")), button("Reload", () => navigate("reload"))];
  const toolbar = h("form", { class: "row address" }, back, reload, address, picker);
  toolbar.onsubmit = attempt(() =>
    navigate(address.value.includes("://") ? address.value : `https://${address.value}`),
  );
  picker.onchange = () => hand.goTo(picker.value);

  /** @param {import("./sessions.js").Session} session */
  const update = ({ windowID, url }) => {
    picker.value = shown.tab = windowID;
    if (document.activeElement !== address) address.value = url;
  };
  return { toolbar, update, flush: () => hand.flush() };
}
