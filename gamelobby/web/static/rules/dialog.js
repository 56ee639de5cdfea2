// @ts-check
// The dialog that shows a game's rules.

import { showDialog } from "../dialogs.js";
import { el } from "../dom.js";
import { act } from "../lobby.js";

/** @param {string} game */
export async function rulesDialog(game) {
  const text = (await act(`help ${game}`))?.message;
  if (!text) return;
  showDialog("Rules", el("pre", { class: "rules", tabindex: 0 }, text)).classList.add("wide");
}
