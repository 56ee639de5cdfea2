// @ts-check
// The dialog that shows a game's rules.

import { showDialog } from "../dialogs.js";
import { el, toast } from "../dom.js";
import { api } from "../lobby.js";
import { gameInfo } from "../words.js";

/** @typedef {string | {tag: string, attributes: Record<string, string>, children: Part[]}} Part */

/** @param {string} game */
export async function rulesDialog(game) {
  const folder = `games/${encodeURIComponent(game)}/`;
  /** @type {{rules: Part[]} | undefined} */
  const reply = await api(`${folder}rules`).catch((refusal) => toast(refusal.message));
  if (!reply) return;
  const [first, ...rest] = reply.rules;
  const hasTitle = typeof first === "object" && first.tag === "h1";
  const parts = (hasTitle ? rest : reply.rules).map((part) => draw(part, folder));
  const text = el("div", { class: "rules", tabindex: 0 }, parts);
  showDialog(`How to play ${gameInfo(game).title}`, text).classList.add("wide");
}

/**
 * @param {Part} part
 * @param {string} folder Where the game's pictures are.
 * @returns {Node | string}
 */
function draw(part, folder) {
  if (typeof part === "string") return part;
  const { tag, attributes } = part;
  const children = part.children.map((child) => draw(child, folder));
  if (tag === "img") return el(tag, { ...attributes, src: folder + attributes.src });
  if (tag === "a") return el(tag, { ...attributes, target: "_blank", rel: "noreferrer" }, children);
  if (tag === "pre") return el(tag, { tabindex: 0 }, children);
  // The dialog's own title is the second level.
  return el(tag === "h1" || tag === "h2" ? "h3" : tag, attributes, children);
}
