// @ts-check
// Handing a file to the browser as a download.

import { el } from "../dom.js";

const URL_KEPT_MS = 60_000;

/**
 * @param {string} name
 * @param {string} type
 * @param {string | Blob} content
 */
export function saveFile(name, type, content) {
  const charset = typeof content === "string" ? ";charset=utf-8" : "";
  const href = URL.createObjectURL(new Blob([content], { type: type + charset }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_KEPT_MS);
}
