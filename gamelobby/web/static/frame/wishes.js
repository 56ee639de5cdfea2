// @ts-check
// What this tab waits for: a quick match, or an opponent at a table where it is ready.
//
// The server forgets both when a player's last connection goes, so the tab asks again after a
// reload or a reconnection. A wish ends with the match that fulfils it. Offers of a slow match are
// no wishes, since the server keeps them.

import { toast } from "../dom.js";
import { isSlow, isSlowRequest } from "../home/clock-field.js";
import { ask, publish, state } from "../lobby.js";
import { isPlayingIn } from "./availability.js";
import { keep, kept } from "./kept.js";

/** @import { OverEvent, Refusal, StartEvent } from "./types.js" */

/** A laptop that wakes after this long must not seat an owner who has walked away. */
const STALE_AFTER = 10 * 60_000;
const KNOWN_MATCHES = 500;

/** The requests for a quick match, each as the words after `play`. */
const requests = () => kept("requests", /** @type {string[]} */ ([]));
/** By table, the command that made this player ready there. */
const readiness = () => kept("readiness", /** @type {Record<string, string>} */ ({}));
/** @type {number | undefined} The table of the match that this tab has just asked for. */
let askedFor;
let isRepeating = false;

/**
 * Takes note of a command that the server has confirmed.
 * @param {string} line
 * @param {{table?: number, request?: string}} reply
 */
export function noteWish(line, { table, request }) {
  const [verb, ...words] = line.replace(/^#\d+ /, "").split(" ");
  if (verb === "play" && request) {
    state.queued = [...new Set([...state.queued, request])];
    if (!isSlowRequest(request)) keepFresh("requests", [...new Set([...requests(), request])]);
  } else if (verb === "play" || verb === "accept") askedFor = table;
  else if (verb === "unplay") forgetRequests(words.length ? [words.join(" ")] : state.queued);
  else if (verb === "ready") keepFresh("readiness", { ...readiness(), [String(table)]: line });
  else if (verb === "unready" || verb === "stand") forgetReadiness(table);
}

/**
 * Ends the wishes that a match of one's own fulfils. A login is told again of matches that this
 * tab knows, and those fulfil nothing.
 * @param {StartEvent | OverEvent} event
 * @returns {boolean} Whether the match is one that should take the screen.
 */
export function noteOwnMatch(event) {
  const known = kept("matches", /** @type {number[]} */ ([]));
  if (known.includes(event.match)) return false;
  keep("matches", [...known.slice(1 - KNOWN_MATCHES), event.match]);
  forgetReadiness(event.table);
  if (event.type === "start" && isSlow(event.options.clock)) return event.table === askedFor;
  for (const request of requests()) ask(`unplay ${request}`).catch(() => {});
  forgetRequests(requests());
  // The entrant of a tournament that this page has not come for may be the account's bot.
  return event.type === "start" && (!event.tournament || isPlayingIn(event.tournament));
}

/** Asks again for what a lost connection has cleared. */
export async function repeatWishes() {
  if (Date.now() - kept("wished at", 0) > STALE_AFTER) {
    keep("requests", []);
    keep("readiness", {});
  }
  if (!hasWishes()) return;
  isRepeating = true;
  try {
    await ask("ping"); // By its answer, any match that began meanwhile has ended its wishes.
    for (const [table, line] of Object.entries(readiness()))
      await ask(line).catch((refusal) => giveUp(refusal, () => forgetReadiness(Number(table))));
    for (const request of requests()) {
      if (!requests().includes(request)) continue;
      await ask(`play ${request}`).catch((refusal) => {
        giveUp(refusal, () => forgetRequests([request]));
        toast(`Your wait for an opponent has ended. ${refusal.message}`);
      });
    }
  } finally {
    isRepeating = false;
  }
  publish({ type: "wished" });
}

/** Another device of this player's may have ended a wait, and no event tells of that. */
export async function checkWishes() {
  if (isRepeating || !state.me || !(hasWishes() || quickRequests().length)) return;
  await ask(`whois ${state.me.name}`, (/** @type {{player: {queued: string[]}}} */ { player }) => {
    state.queued = player.queued;
    keepFresh(
      "requests",
      requests().filter((request) => player.queued.includes(request)),
    );
  });
  publish();
}

/** What this player waits for on any device, without the offers of slow matches. */
export function quickRequests() {
  return state.queued.filter((request) => !isSlowRequest(request));
}

function hasWishes() {
  return requests().length > 0 || Object.keys(readiness()).length > 0;
}

/**
 * A wish outlasts another loss of the connection, but no refusal by the server.
 * @param {Refusal} refusal
 * @param {() => void} forget
 */
function giveUp(refusal, forget) {
  if (refusal.code === "offline") throw refusal;
  forget();
}

/**
 * @param {string} name
 * @param {unknown} wishes
 */
function keepFresh(name, wishes) {
  keep(name, wishes);
  keep("wished at", Date.now());
}

/** @param {string[]} ended */
function forgetRequests(ended) {
  const stands = (/** @type {string} */ request) => !ended.includes(request);
  keep("requests", requests().filter(stands));
  state.queued = state.queued.filter(stands);
}

/** @param {number | undefined} table */
function forgetReadiness(table) {
  const { [String(table)]: _, ...others } = readiness();
  keep("readiness", others);
}
