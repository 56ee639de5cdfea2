// @ts-check
// What has happened, told with the players' names and the cards' own.

import { cardName } from "./cards.js";
import { contractName } from "./contracts.js";

/** @import { Entry, Kit, Notice, Position, Result } from "./types.js" */

/** @type {Record<string, string>} */
const BONUSES = {
  run: "a run",
  four: "four of a rank",
  belot: "a belot",
  last_trick: "the last trick",
  all_tricks: "all eight tricks",
};
const VERDICTS = { made: "made", failed: "failed in", tied: "only tied in" };

/**
 * A line of the log.
 * @param {Entry} entry
 * @param {Position} position
 */
export function describe({ move, notices }, { players }) {
  const isCall = notices.some(({ kind }) => kind === "call");
  let words = isCall ? `calls ${contractName(move)}` : "passes";
  if (!isCall && move !== "pass") words = `plays the ${cardName(move)}`;
  return { move: words, notices: notices.map((notice) => tell(notice, players)) };
}

/**
 * @param {Result} result
 * @param {string[]} players
 */
export function resultWords({ caller, contract, verdict, raw }, players) {
  const points = `${raw[caller]} to ${raw[1 - caller]}`;
  return `${players[caller]} ${VERDICTS[verdict]} ${contractName(contract)}, ${points}.`;
}

/**
 * How the last deal ended. The move that ends a deal also deals the next, so this stays on the
 * table until the viewer has played on.
 * @param {Position} position
 * @param {Kit} kit
 */
export function drawRecap({ view, seat, players, history }, { el }) {
  const end = history.findLastIndex(({ notices }) => notices.some(({ kind }) => kind === "result"));
  if (!view.result || end < 0) return null;
  const hasPlayedOn = (/** @type {Entry} */ entry) =>
    seat === null ? entry.notices.some(({ kind }) => kind === "trick") : entry.seat === seat;
  if (history.slice(end + 1).some(hasPlayedOn)) return null;
  const headline = el("b", {}, resultWords(view.result, players));
  return el("p", { class: "recap" }, headline, ` ${gameWords(view.result, players)}`);
}

/**
 * @param {Result} result
 * @param {string[]} players
 */
function gameWords({ game }, players) {
  return `Scored: ${players.map((name, seat) => `${name} ${game[seat]}`).join(", ")}.`;
}

/**
 * @param {Notice} notice
 * @param {string[]} players
 */
function tell({ kind, data }, players) {
  switch (kind) {
    case "call": {
      const taken = `${players[data.caller]} takes the ${cardName(data.turned)}`;
      return `${taken}. The ${cardName(data.shown)} is out of play.`;
    }
    case "trick":
      return `${players[data.winner]} takes the trick, for ${data.points} points.`;
    case "bonus": {
      const cards = data.cards.length > 0 ? `: ${data.cards.map(cardName).join(", ")}` : "";
      return `${players[data.seat]} scores ${data.points} for ${BONUSES[data.kind]}${cards}.`;
    }
    case "result":
      return `${resultWords(data, players)} ${gameWords(data, players)}`;
    case "passed_out":
      return `Nobody called${data.count > 1 ? `, in ${data.count} deals running` : ""}.`;
    case "deal":
      return `${players[data.dealer]} deals, and turns up the ${cardName(data.turned)}.`;
  }
}
