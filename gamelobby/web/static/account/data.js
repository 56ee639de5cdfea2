// @ts-check
// What the server keeps of a member: downloading it, and deleting an account or a bot.

import { showDialog } from "../dialogs.js";
import { button, el, toast } from "../dom.js";
import { saveFile } from "../frame/save-file.js";
import { ask, state } from "../lobby.js";
import { actionForm, panel, wordField } from "./parts.js";
import { presentPasswordField } from "./password.js";

/** @import { Section } from "./types.js" */
/** @typedef {{pages: number, data: {name: string, matches: {match: number}[]}}} OwnData */

/** @returns {Section} */
export function dataSection() {
  const progress = el("p", { role: "status" });

  async function download() {
    try {
      const data = await allData((text) => {
        progress.textContent = text;
      });
      saveFile(`${data.name}.json`, "application/json", JSON.stringify(data, null, 2));
      const count = data.matches.length;
      progress.textContent = `The file has ${count} finished ${count === 1 ? "match" : "matches"}.`;
    } catch (refusal) {
      progress.textContent = refusal instanceof Error ? refusal.message : "";
    }
  }

  const remove = () => state.me && deleteDialog(state.me.name);
  const node = el(
    "div",
    { class: "stack" },
    panel(
      "Download your data",
      "One JSON file has your settings, ratings, friends, waiting messages and finished matches.",
      button("Download", download, { class: "primary" }),
      progress,
    ),
    panel(
      "Delete your account",
      "Your name, address, messages and bots are removed, and the name is free again. Your " +
        "opponents keep their matches and ratings.",
      button("Delete my account", remove, { class: "danger" }),
    ),
  );
  return { node };
}

/** @param {(progress: string) => void} report */
async function allData(report) {
  /** @type {OwnData} */
  let { data, pages } = await ask("mydata");
  // A match that ends meanwhile pushes one that was read already onto the next page.
  const matches = new Map(data.matches.map((each) => [each.match, each]));
  for (let page = 2; page <= pages; page++) {
    report(`Fetching part ${page} of ${pages}…`);
    /** @type {OwnData} */
    const part = await ask(`mydata page=${page}`);
    for (const each of part.data.matches) matches.set(each.match, each);
    pages = part.pages;
  }
  return { ...data, matches: [...matches.values()] };
}

/**
 * @param {string} name One's own, or that of one's bot.
 * @param {() => unknown} [then]
 */
export function deleteDialog(name, then) {
  /** @param {Record<string, string>} values */
  async function remove({ typed, present }) {
    if (typed.trim().normalize().toLowerCase() !== name.normalize().toLowerCase())
      throw new Error(`That is not the name ${name}, so nothing is deleted.`);
    await ask(`identify ${present}`);
    await ask(`delete ${name} forever`);
    dialog.close();
    toast(`${name} is deleted.`);
    await then?.();
  }

  const losses =
    name === state.me?.name
      ? "Your live matches are resigned, and your ratings and bots are gone."
      : "Its live matches are resigned, and its ratings are gone.";
  const dialog = showDialog(
    `Delete ${name}?`,
    el("p", {}, `${losses} This cannot be undone.`),
    actionForm(
      { label: "Delete for ever", kind: "danger primary" },
      remove,
      wordField("Type the name to confirm", "typed"),
      presentPasswordField("Your password"),
    ),
  );
}
