// @ts-check
// Appeals and late work, each with how its entrant stood before and stands now.

import { section } from "../console/forms.js";
import { momentText } from "../contest/summary.js";
import { el, fill } from "../dom.js";
import { wholeList } from "./lists.js";

/** @import { Change } from "./types.js" */

/**
 * It stays out of sight until there is a change.
 * @param {number} number The tournament's.
 * @param {string} [student] An organiser is told of everyone's, and this keeps to one entrant's.
 */
export function changesPanel(number, student) {
  const list = el("ol", { class: "listing long", tabindex: 0, "aria-label": "List of changes" });
  const node = section("Changes", list);
  node.hidden = true;

  /** @param {string} zone */
  async function load(zone) {
    /** @type {Change[]} */
    const all = await wholeList(`changes ${number}`, "changes");
    const rows = all
      .filter(({ name }) => !student || name === student)
      .map(({ made_ms, name, text, before, now }) =>
        el(
          "li",
          {},
          el(
            "div",
            {},
            el("p", {}, el("b", {}, el("bdi", {}, name)), `: ${text}`),
            el("p", { class: "faint" }, `Before: ${before}. Now: ${now}.`),
            el("p", { class: "faint" }, momentText(made_ms, zone)),
          ),
        ),
      );
    node.hidden = !rows.length;
    fill(list, rows);
  }

  return { node, load };
}
