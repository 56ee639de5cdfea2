// @ts-check
// A member's two lists of names: their friends, and those they ignore.

import { button, el, fill } from "../dom.js";
import { act, ask } from "../lobby.js";
import { nameControl } from "../people/name.js";
import { actionForm, item, oneWord, panel, statusText, wordField } from "./parts.js";

/** @import { PageTools } from "../frame/types.js" */
/** @import { ListedPlayer, Section } from "./types.js" */

const REFRESH_MS = 5000;

/**
 * @param {PageTools} tools
 * @returns {Section}
 */
export function friendsSection({ every }) {
  const [friends, ignored] = [el("ul", { class: "items" }), el("ul", { class: "items" })];
  const refresh = () => load().catch(() => {}); // The next refresh tries again.

  /**
   * @param {string} command
   * @param {string} label What the button does, for those who do not see its line.
   */
  function removal(command, label) {
    const remove = () => act(command).then(refresh);
    return button("Remove", remove, { "data-key": command, "aria-label": label });
  }

  async function load() {
    /** @type {[{players: ListedPlayer[]}, {names: string[]}]} */
    const [{ players }, { names }] = await Promise.all([ask("friends"), ask("ignore")]);
    const friend = (/** @type {ListedPlayer} */ each) =>
      item(
        nameControl(each.name, each),
        statusText(each),
        removal(`unfriend ${each.name}`, `Remove ${each.name} from your friends`),
      );
    const unheard = (/** @type {string} */ name) =>
      item(nameControl(name), null, removal(`unignore ${name}`, `Remove ${name} from the ignored`));
    fill(friends, players.map(friend));
    fill(ignored, names.map(unheard));
  }

  /**
   * @param {string} verb
   * @param {string} label
   */
  function addition(verb, label) {
    const add = async (/** @type {Record<string, string>} */ { name }) => {
      await ask(`${verb} ${oneWord(name)}`);
      await refresh();
    };
    return actionForm({ label, kind: "" }, add, wordField("Name", "name", { maxlength: 24 }));
  }

  every(REFRESH_MS, load);
  const unheard = "You get no chat, challenge or invitation from them. They are not told.";
  const node = el(
    "div",
    { class: "stack" },
    panel("Your friends", "Only you see this list.", friends, addition("friend", "Add a friend")),
    panel("Ignored", unheard, ignored, addition("ignore", "Ignore")),
  );
  return { node, load };
}
