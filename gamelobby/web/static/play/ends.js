// @ts-check
// No end is lost: a closed table leads to its replay, and a result that came elsewhere gets a banner.

import { button, el, link } from "../dom.js";
import { keep, kept } from "../frame/kept.js";
import { api, publish, state } from "../lobby.js";
import { displayName, resultText } from "../words.js";

/** @import { OverEvent } from "../frame/types.js" */

// The server repeats a result at each login, so the tab remembers which it has shown.
const SEEN_KEPT = 200;
const UNSEEN_KEPT = 64;

const seen = () => kept("seen results", /** @type {number[]} */ ([]));
const unseen = () => kept("unseen results", /** @type {OverEvent[]} */ ([]));

/**
 * The last match of a table that has closed. It is null if the table is open, or had no match
 * that this visitor may see.
 * @param {number} table
 * @returns {Promise<number | null>}
 */
export async function lastMatchAt(table) {
  const isShutOut = !state.me && (state.server.join_password || !state.server.guests);
  return isShutOut ? null : (await api(`tables/${table}/last`)).match;
}

/**
 * The match that one was playing at a table, if its end has not been shown there. It is known
 * through a reload.
 * @param {number} table
 */
export function unfinishedAt(table) {
  return kept("unfinished", /** @type {Record<number, number>} */ ({}))[table] ?? null;
}

/**
 * @param {number} table
 * @param {number | null} match
 */
export function setUnfinishedAt(table, match) {
  if (unfinishedAt(table) === match) return;
  keep("unfinished", { ...kept("unfinished", {}), [table]: match ?? undefined });
}

/** @param {OverEvent} over */
export function noteEnd(over) {
  if (!over.players.includes(state.me?.name ?? "") || seen().includes(over.match)) return;
  const others = unseen().filter(({ match }) => match !== over.match);
  keep("unseen results", [...others, over].slice(-UNSEEN_KEPT));
}

/** @param {number[]} matches Those whose results have been on the screen. */
export function markSeen(...matches) {
  const news = matches.filter((match) => !seen().includes(match));
  if (!news.length) return;
  keep("seen results", [...seen(), ...news].slice(-SEEN_KEPT));
  keep(
    "unseen results",
    unseen().filter(({ match }) => !news.includes(match)),
  );
}

/**
 * A banner for the latest result that has not been seen, or null.
 * @param {(over: OverEvent) => boolean} isShown Whether its table is on the screen.
 */
export function endBanner(isShown) {
  const waiting = unseen().filter((over) => !isShown(over));
  const latest = waiting.at(-1);
  if (!latest) return null;
  const seat = latest.players.indexOf(state.me?.name ?? "");
  const { verdict, why } = resultText(latest, latest.players, seat);
  const other = displayName(latest.players[1 - seat] ?? "");
  const more = waiting.length > 1 ? ` ${waiting.length - 1} more ended before it.` : "";
  const dismiss = () => {
    markSeen(...waiting.map(({ match }) => match));
    publish();
  };
  return el(
    "div",
    { class: "banner ended" },
    el("span", {}, `Against ${other}: ${verdict}${why && `, ${why}`}.${more}`),
    link(`match/${latest.match}`, "See it"),
    button("Dismiss", dismiss),
  );
}
