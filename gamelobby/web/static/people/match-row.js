// @ts-check
// A match in a list, as one of its players stands in it.

import { el } from "../dom.js";
import { isMyMove } from "../home/next.js";
import { state } from "../lobby.js";
import { gameIcon, gameInfo, resultText, termTags } from "../words.js";
import { nameControl } from "./name.js";
import { spanText, whenText } from "./times.js";

/** @import { Options } from "../frame/types.js" */
/** @import { ListedMatch } from "./types.js" */

/**
 * The row that matches, challenges and offers share: a game, a person, and what can be done.
 * @param {{game: string, options: Options}} terms
 * @param {{title: unknown, note?: unknown, actions: unknown, isUrgent?: boolean}} parts
 * @returns {HTMLElement}
 */
export function gameRow({ game, options }, { title, note, actions, isUrgent }) {
  return el(
    "li",
    { class: isUrgent ? "game-row urgent" : "game-row" },
    gameIcon(game),
    el(
      "div",
      { class: "about" },
      el("div", { class: "who" }, title),
      el(
        "p",
        { class: "faint" },
        el("span", {}, gameInfo(game).title, " ", termTags(game, options)),
      ),
      note && el("p", { class: "faint" }, note),
    ),
    el("div", { class: "row" }, actions),
  );
}

/**
 * @param {ListedMatch} match
 * @param {string} name Whose list it is in.
 */
export function matchRow(match, name) {
  const seat = match.players.indexOf(name);
  const opponent = nameControl(match.players[1 - seat]);
  const ownSeat = match.players.indexOf(state.me?.name ?? "");
  /** @type {(label: string, path: string, isPrimary?: boolean) => HTMLElement} */
  const go = (label, path, isPrimary) =>
    el(
      "a",
      { class: isPrimary ? "button primary" : "button", href: path, "data-key": path },
      label,
    );
  if (match.result) {
    const { why } = resultText(match.result, match.players, ownSeat < 0 ? null : ownSeat);
    return gameRow(match, {
      title: [outcomeTag(match.result, seat), opponent],
      note: [whenText(match.ended_ms ?? match.started_ms), why && ` · ${why}`],
      actions: go("Replay", `#/match/${match.match}`),
    });
  }
  const isUrgent = isMyMove(match);
  const mover = match.to_move.length === 1 && match.players[match.to_move[0]];
  const waiting = ownSeat >= 0 ? "Their move" : mover === name ? "To move" : "Being played";
  const label = isUrgent ? "Play" : ownSeat < 0 ? "Watch" : "Open";
  return gameRow(match, {
    title: opponent,
    note: [
      isUrgent ? el("b", {}, "Your move") : waiting,
      match.due_ms !== null && ` · ${spanText(match.due_ms - Date.now())} left`,
    ],
    actions: go(label, `#/table/${match.table}?match=${match.match}`, isUrgent),
    isUrgent,
  });
}

/**
 * @param {NonNullable<ListedMatch["result"]>} result
 * @param {number} seat
 */
function outcomeTag({ winner, reason }, seat) {
  if (winner === null)
    return el("span", { class: "tag" }, reason === "aborted" ? "Aborted" : "Drew");
  const [mood, word] = winner === seat ? ["good", "Won"] : ["bad", "Lost"];
  return el("span", { class: `tag ${mood}` }, word);
}
