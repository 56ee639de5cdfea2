// @ts-check
// The form that challenges one player to a match.

import { chosenTerms, showDialog, termsFields } from "../dialogs.js";
import { el, field, form, select, toast } from "../dom.js";
import { keep, kept } from "../frame/kept.js";
import { clockField } from "../home/clock-field.js";
import { ask, publish, state } from "../lobby.js";
import { gameInfo } from "../words.js";

/** @import { PlayerInfo } from "./types.js" */

/**
 * @param {PlayerInfo} player
 * @param {boolean} isRegistered Whether that player has an account.
 */
export async function challengeDialog({ name, status }, isRegistered) {
  const isAway = status === "away";
  const { games, families } = state.server;
  const names = [...games.map((game) => game.name), ...families.flatMap((each) => each.games)];
  const titles = Object.fromEntries(names.map((game) => [game, gameInfo(game).title]));
  const choice = select("lobby.game", titles, kept("challenged to", names[0]));
  const clock = clockField(isAway ? "3d/move" : "off", { isSlowOnly: isAway });
  const terms = el("div");
  const problem = el("p", { class: "problem", role: "alert" });
  let showing = showTerms();

  async function showTerms() {
    const game = choice.value;
    const fields = await termsFields(game, clock, isRegistered && state.me?.registered);
    if (game !== choice.value) return;
    for (const box of terms.querySelectorAll("[name=private]:checked, [name=rated]:checked"))
      fields.querySelector(`[name=${box.name}]`).checked = true;
    terms.replaceChildren(fields);
  }

  async function submit() {
    await showing;
    const { "lobby.game": game, ...values } = Object.fromEntries(new FormData(node));
    const options = Object.entries(chosenTerms(game, values)).map((pair) => pair.join("="));
    try {
      await ask(["challenge", name, game, ...options].join(" "));
    } catch (refusal) {
      return problem.replaceChildren(/** @type {Error} */ (refusal).message);
    }
    dialog.close();
    keep("challenged to", game);
    toast(`${name} is challenged. Home lists the challenge until it is answered.`);
    publish({ type: "related" });
  }

  choice.addEventListener("change", () => {
    showing = showTerms();
  });
  await showing;
  const node = form(
    submit,
    { class: "stack" },
    isAway && el("p", { class: "faint" }, `${name} is away, so this is a slow match.`),
    field("Game", choice),
    terms,
    problem,
    el("button", { class: "primary" }, "Send the challenge"),
  );
  const dialog = showDialog(`Challenge ${name}`, node);
}
