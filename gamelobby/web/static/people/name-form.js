// @ts-check
// A form of one line, which finds a player by name.

import { el, fill, form } from "../dom.js";
import { ask } from "../lobby.js";

/** @import { PlayerInfo, Whois } from "./types.js" */

/**
 * A refusal, also one that `action` rejects with, is shown under the name that was typed.
 * @param {string} label
 * @param {string} verb What the button says.
 * @param {(player: PlayerInfo) => unknown} action
 */
export function nameForm(label, verb, action) {
  const problem = el("p", { class: "problem", role: "alert" });
  const input = el("input", {
    ...{ name: "name", required: true, autocomplete: "off", autocapitalize: "none" },
    ...{ spellcheck: "false", placeholder: label, "aria-label": label },
  });

  async function find() {
    const name = input.value.trim();
    if (!/^\S+$/.test(name)) throw new Error("A name is one word.");
    /** @type {Whois} */
    const { player } = await ask(`whois ${name}`);
    if (!player) throw new Error(`Nobody is called ${name}.`);
    await action(player);
    input.value = "";
  }

  const submit = () =>
    find().then(
      () => fill(problem),
      (refusal) => fill(problem, refusal.message),
    );
  const line = form(submit, { class: "row" }, input, el("button", {}, verb));
  return el("div", { class: "composer" }, line, problem);
}
