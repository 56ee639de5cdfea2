// @ts-check
// What the pages of `try --web` and `replay --web` share. They have no lobby behind them.

import { importBoard } from "../board.js";
import { el, fill, select } from "../dom.js";
import { state } from "../lobby.js";
import { matchParts } from "../play/layout.js";
import { playerBar } from "../scene.js";

/** @import { GameInfo } from "../frame/types.js" */

export const heading = el("header", { class: "heading" });
export const players = el("div", { class: "players" });
export const box = el("div", { class: "box" });
export const log = el("ol", { class: "lines", tabindex: 0, "aria-label": "Moves" });
const sign = el("div", { role: "status" });
const problem = el("pre", { class: "local-problem", role: "alert", hidden: true });

/** @param {Node[]} side What stands beside the board, above the moves. */
export function setUp(...side) {
  const moves = el("section", { class: "panel log" }, el("h2", {}, "Moves"), log);
  const status = el("div", { class: "status" }, sign);
  const parts = matchParts({ heading, players, status, box, side: [...side, moves] });
  const page = el("div", { class: "local" }, problem, el("div", { class: "match" }, parts));
  document.getElementById("page")?.append(page);
}

/**
 * @param {string} mood
 * @param {unknown[]} content
 */
export function say(mood, ...content) {
  fill(sign, content).className = `sign ${mood}`;
}

/**
 * @param {string} name It leads to no profile, since there is no lobby.
 * @param {string} side
 * @param {boolean} isToMove
 * @param {number} [ms]
 */
export function seatBar(name, side, isToMove, ms) {
  return playerBar({ name, side, isToMove, ms, isYou: false, note: null }, true);
}

/** @param {string} text It is empty if all is well. */
export function complain(text) {
  fill(problem, text).hidden = !text;
}

/**
 * The command's answer, or null if there is a problem, which is then shown.
 * @template T
 * @param {string} path
 * @returns {Promise<T | null>}
 */
export async function fetchAnswer(path) {
  const answer = await fetch(`api/${path}`).then(
    (response) => response.json(),
    () => ({ problem: "The command that serves this page has stopped." }),
  );
  if ("problem" in answer) complain(answer.problem);
  return "problem" in answer ? null : answer;
}

/**
 * Makes a game known to the page, and gives its board.js, or null if it has none that loads.
 * @param {GameInfo} game
 */
export async function introduce(game) {
  Object.assign(state, { server: { games: [game] } });
  document.title = game.title;
  return importBoard(game.name).catch((/** @type {Error} */ error) => {
    complain(`board.js does not load: ${error}`);
    return null;
  });
}

/**
 * @param {string} label
 * @param {Record<string, string>} choices
 * @param {string} chosen
 * @param {() => void} onchange
 */
export function chooser(label, choices, chosen, onchange) {
  const node = /** @type {HTMLSelectElement} */ (select(label, choices, chosen));
  node.setAttribute("aria-label", label);
  node.addEventListener("change", onchange);
  return node;
}
