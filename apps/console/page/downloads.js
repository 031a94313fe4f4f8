// A session's files, on whichever node it ran.

import { button, h, plain } from "./dom.js";
import { askSlowly } from "./link.js";

/** @typedef {{ session: string, node: string }} Source */

const size = new Intl.NumberFormat(undefined, { style: "unit", unit: "kilobyte", maximumFractionDigits: 1 });
const keepAddressMs = 60000;

/**
 * @param {Source} source
 * @param {string} name
 */
async function save(source, name) {
  const parts = [];
  for (let offset = 0; parts.at(-1)?.length !== 0; offset += parts.at(-1)?.length ?? 0) {
    const { data } = await askSlowly("downloads", { ...source, name, offset });
    parts.push(Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0)));
  }
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), keepAddressMs);
}

/** A row for each file, with a button that saves it.
 * @param {Source} source */
export async function downloadRows(source) {
  /** @type {{ files: { name: string, size: number }[] }} */
  const { files } = await askSlowly("downloads", source);
  return files.map((file) => {
    const saver = button("Save", () => save(source, file.name));
    saver.ariaLabel = `Save ${plain(file.name)}`;
    const about = [h("code", { class: "grow" }, plain(file.name)), size.format(file.size / 1000)];
    return h("li", {}, h("div", { class: "row grow" }, ...about, saver));
  });
}
