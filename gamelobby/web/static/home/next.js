// @ts-check
// Finding the next match that waits for one's move.

import { ask, state } from "../lobby.js";

/** @import { ListedMatch } from "../people/types.js" */

/** @param {ListedMatch} match */
export function isMyMove(match) {
  return match.to_move.includes(match.players.indexOf(state.me?.name ?? ""));
}

/**
 * The table of the most pressing other match in which it is one's move. It is null if there is
 * none, or if the server cannot be asked.
 * @param {number | null} currentTable
 * @returns {Promise<number | null>}
 */
export async function nextMatch(currentTable) {
  /** @type {{matches: ListedMatch[]} | null} */
  const reply = await ask("matches").catch(() => null);
  const next = reply?.matches.find((match) => match.table !== currentTable && isMyMove(match));
  return next?.table ?? null;
}
