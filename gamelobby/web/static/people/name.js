// @ts-check
// A player's name, wherever it is shown: a control that opens what can be done about them.

import { button, el } from "../dom.js";
import { state } from "../lobby.js";
import { displayName } from "../words.js";
import { openMenu } from "./menu.js";

/** @param {string} name */
export const profilePath = (name) => `#/player/${encodeURIComponent(name)}`;

/** @param {string} name */
export const messagesPath = (name) => `#/messages/${encodeURIComponent(name)}`;

/**
 * A house bot, a baseline or a deleted player is only named.
 * One's own name, and any name for a visitor who
 * has not entered, leads to the profile. Do not put the result inside a link or a button.
 * @param {string} name As the server spells it.
 * @param {{owner?: string | null}} [known] `owner` marks a bot, where a reply names one.
 * @returns {HTMLElement}
 */
export function nameControl(name, { owner } = {}) {
  if (name.startsWith("deleted:")) return el("span", { class: "name faint" }, "Deleted player");
  if (/^(house|baseline):/.test(name)) return el("span", { class: "name" }, displayName(name));
  const label = [el("bdi", {}, name), owner && el("span", { class: "tag" }, `bot of ${owner}`)];
  const shared = { class: "name", "data-key": `name ${name}` };
  if (!state.me || state.me.name === name)
    return el("a", { ...shared, href: profilePath(name) }, label);
  return button(label, () => openMenu(name), { ...shared, "aria-haspopup": "dialog" });
}
