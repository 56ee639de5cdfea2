// @ts-check
// Which tournaments may seat the person at this page.
//
// An account's page is available for none until it chooses, since the entrant may be the account's
// bot, or its owner may only be looking in from a phone. A guest is available for all.

import { ask, publish, state } from "../lobby.js";
import { keep, kept } from "./kept.js";

const chosen = () => kept("available", /** @type {number[]} */ ([]));

/**
 * Has the person at this page seated for their matches in `tournament`, also after a reload or a
 * reconnection. Call it from a "Play here" control. A confirmed `enter` does the same by itself.
 * The promise is rejected with a refusal, as that of `ask` is.
 * @param {number} tournament
 */
export async function playIn(tournament) {
  await ask(`available ${tournament}`);
  keepChoice(tournament, true);
  publish();
}

/**
 * Undoes `playIn`. The player stays entered, and counts as away unless another connection is there.
 * @param {number} tournament
 */
export async function stopPlayingIn(tournament) {
  const others = chosen().filter((each) => each !== Number(tournament));
  await Promise.all(linesFor(others).map((line) => ask(line)));
  keepChoice(tournament, false);
  publish();
}

/** @param {number} tournament */
export function isPlayingIn(tournament) {
  return state.me?.registered === false || chosen().includes(Number(tournament));
}

/**
 * Takes note of a command that the server has confirmed.
 * @param {string} line
 */
export function noteChoice(line) {
  const [, verb, tournament] = line.match(/^(enter|withdraw) (\d+)$/) ?? [];
  if (verb) keepChoice(Number(tournament), verb === "enter");
}

/**
 * @param {number} tournament
 * @param {boolean} isPlaying
 */
function keepChoice(tournament, isPlaying) {
  const others = chosen().filter((each) => each !== Number(tournament));
  keep("available", isPlaying ? [...others, Number(tournament)] : others);
}

/** The commands that tell a connection what this page has chosen. */
export function availabilityLines() {
  return linesFor(chosen());
}

/** @param {number[]} tournaments */
function linesFor(tournaments) {
  if (state.me?.registered === false) return ["available on"];
  return ["available off", ...tournaments.map((each) => `available ${each}`)];
}
