// @ts-check
// The clocks of a live table: how they are drawn, and when the server is asked whether they are true.

import { el } from "../dom.js";
import { isSlow } from "../home/clock-field.js";
import { state } from "../lobby.js";
import { isRunning, timeLeft } from "../matches.js";
import { clockText } from "../words.js";

/** @import { FollowedMatch } from "./types.js" */

const LOW_MS = 10_000;
// An event that was held up on its way shows more time than there is, and does not say so.
const RECHECK_OWN_MS = 4000;
const RECHECK_OTHERS_MS = 60_000;

/**
 * @param {number} ms
 * @param {boolean} [isInDoubt] Whether `ms` is only the last that was known.
 */
export function clockFace(ms, isInDoubt = false) {
  const mood = isInDoubt ? " in-doubt" : ms < LOW_MS ? " low" : "";
  return el("span", { class: `clock${mood}`, role: "timer" }, clockText(ms), isInDoubt && "?");
}

/**
 * While the server is silent, nobody here knows whose time runs, so both clocks stand.
 * @param {FollowedMatch} match
 * @param {number} seat
 * @param {number | null} stalledAt When the silence was noticed, on `performance.now()`.
 */
export function liveClock(match, seat, stalledAt) {
  const ms = timeLeft(match, seat, stalledAt ?? performance.now());
  return ms === null ? null : clockFace(ms, stalledAt !== null && !match.result);
}

/**
 * Whether the match is live, on a clock that its players must stay for.
 * @param {FollowedMatch} match
 */
export function isOnFastClock(match) {
  return !match.result && match.clock !== null && !isSlow(match.options.clock);
}

/** @param {FollowedMatch} match */
export function isOwnTimeShort(match) {
  return isOnFastClock(match) && match.seat !== null && isRunning(match, match.seat);
}

/** @param {FollowedMatch} match */
export function isWorthRechecking(match) {
  if (match.result || !state.online || state.isStalled) return false;
  const trustedFor = isOwnTimeShort(match) ? RECHECK_OWN_MS : RECHECK_OTHERS_MS;
  return match.isUnsure || (match.clock !== null && performance.now() - match.clockAt > trustedFor);
}
