import { attempt, button, h, plain, toast } from "./dom.js";
import { ask } from "./link.js";
import { sentence } from "./sessions.js";

/** A setting's key, its label, what it does and, unless it is a switch, a number or a text, its choices.
 * @typedef {[string, string, string, string[]?]} Setting */

/** @type {Record<string, Setting[]>} */
const groups = {
  "Permissions for your own desktop": [
    ["permissions.accessibility", "Accessibility", "Agents may read and operate your windows."],
    ["permissions.screen_recording", "Screen recording", "Agents and the live view may see their pixels."],
  ],
  Policy: [
    [
      "policy.preset",
      "Preset",
      "How much an agent may do without asking.",
      ["read-only", "cautious", "balanced", "trusted", "autonomous"],
    ],
    ["policy.allowed_apps", "Allowed applications", "Separated by commas. Empty: any that is not blocked."],
    ["policy.blocked_apps", "Blocked applications", "Agents can neither see nor use these."],
    ["policy.allowed_sites", "Allowed sites", "Host names; *.example.com covers subdomains."],
    ["policy.blocked_sites", "Blocked sites", "Agents can neither see nor open these."],
    [
      "desktop.mode",
      "On your desktop",
      "Foreground raises the window and uses your pointer.",
      ["background", "foreground"],
    ],
  ],
  Privacy: [
    [
      "privacy.cloud_vision",
      "Your windows' pixels",
      "For a model that is not local.",
      ["ask", "off", "mask_all", "mask_sensitive", "on"],
    ],
    ["privacy.filter", "Redact text", "Removes card numbers, keys and the like for such a model."],
    [
      "agents.default.screen_context",
      "Screen context",
      "The default agent may ask what you have in front of you.",
    ],
  ],
  Model: [
    ["model.api", "API", "For tasks started here or with offstage do.", ["openai", "anthropic"]],
    ["model.url", "Address", "Such as http://127.0.0.1:8080/v1"],
    ["model.name", "Name", "As the API knows it."],
    ["model.key_file", "Key file", "The path of a file that holds the key."],
    ["model.local", "Runs on this machine", "Leave this off for a proxy to a cloud model."],
  ],
  "Bar and preview": [
    ["preview.bar", "Cards", "Show a card for each session at the screen's edge."],
    ["preview.auto_show", "Open the preview", "It opens by itself when a session starts."],
    [
      "preview.size",
      "Preview size",
      "Custom is where you last dragged its corner.",
      ["small", "large", "custom"],
    ],
  ],
  Limits: [
    ["limits.sessions", "Sessions at once", "Further tasks wait in a queue."],
    ["limits.steps", "Steps in a task", "A task that needs more ends as Needs attention."],
  ],
};

const switchingMs = 3000;
/** @type {Record<string, string>} */
const tones = { ok: "good", off: "", broken: "bad" };

/**
 * @param {string} title
 * @param {HTMLElement} rows
 * @param {...HTMLElement} actions
 */
const group = (title, rows, ...actions) =>
  h(
    "section",
    { class: "group", "aria-label": title },
    h("div", { class: "row" }, h("h2", { class: "grow" }, title), ...actions),
    rows,
  );

/**
 * @param {Setting} setting
 * @param {any} settings
 * @param {() => unknown} onChange
 */
function settingRow([key, label, help, choices], settings, onChange) {
  const valueIn = (/** @type {any} */ all) => key.split(".").reduce((table, name) => table?.[name], all);
  let value = valueIn(settings);
  const isSwitch = typeof value === "boolean";
  const input = h("input", isSwitch ? { type: "checkbox", role: "switch" } : {});
  const options = choices?.map((choice) =>
    h("option", { value: choice }, sentence(choice.replace("_", " "))),
  );
  const field = options ? h("select", {}, ...options) : input;
  const show = () => (isSwitch ? (input.checked = value) : (field.value = [value].flat().join(", ")));
  show();
  field.onchange = attempt(async () => {
    try {
      value = valueIn(await ask("set", { key, value: isSwitch ? String(input.checked) : field.value }));
    } finally {
      show();
    }
    await onChange();
  });
  return h(
    "label",
    {},
    h("div", { class: "grow" }, h("p", {}, label), h("p", { class: "faint" }, help)),
    field,
  );
}

/** @param {Record<"check" | "state" | "detail" | "fix", string>} finding */
const findingRow = ({ check, state, detail, fix }) =>
  h(
    "div",
    {},
    h("span", { class: "pill", "data-tone": tones[state] }, state === "ok" ? "OK" : sentence(state)),
    h(
      "div",
      { class: "grow" },
      h("p", {}, check),
      h("p", { class: "faint" }, plain(detail)),
      ...(fix ? [h("code", {}, plain(fix))] : []),
    ),
  );

export function settingsView() {
  const fields = h("div", { class: "stack" });
  const findings = h("div", { class: "panel rows" });
  const context = h(
    "pre",
    { class: "faint" },
    "What an agent is told about your foreground window, where that is switched on.",
  );
  const check = async () => findings.replaceChildren(...(await ask("doctor")).checks.map(findingRow));
  const load = async () => {
    check().catch(toast);
    const settings = await ask("settings");
    if (settings.error) throw new Error(settings.error.message);
    const sections = Object.entries(groups).map(([title, rows], index) => {
      const panel = h("div", { class: "panel rows" }, ...rows.map((row) => settingRow(row, settings, check)));
      return group(title, panel, ...(index === 0 ? [button("Re-check", load)] : []));
    });
    fields.replaceChildren(...sections);
  };
  const preview = async () => {
    context.textContent = "Go to the window that you want to see described. It is read in three seconds.";
    await new Promise((resolve) => setTimeout(resolve, switchingMs));
    context.textContent = plain((await ask("screen_context")).text);
  };
  load().catch(toast);
  return h(
    "div",
    { class: "stack narrow" },
    h("h1", {}, "Settings"),
    fields,
    group(
      "Screen context",
      h("div", { class: "panel rows" }, h("div", { role: "status" }, context)),
      button("Preview", preview),
    ),
    group("Doctor", findings),
  );
}
