// @ts-check
// Telling someone that they are wanted: a sound, a system notification, and the count beside Home.

import { setBadge } from "../frame/navigation.js";
import { state, subscribe } from "../lobby.js";
import { matches } from "../matches.js";
import { displayName, gameInfo } from "../words.js";
import { chime, prepareSound } from "./chime.js";
import { dismiss, notify } from "./notifications.js";
import { preference } from "./preferences.js";

/** @import { LobbyEvent } from "../frame/types.js" */
/** @typedef {{title: string, body?: string, path: string}} Alert */

/** A game whose turns are shorter than this is played in real time, and has no turns to tell of. */
const SHORTEST_TURN_MS = 2000;

/**
 * By match, the ply of one's latest turn.
 * @type {Map<number, number>}
 */
const latestTurns = new Map();

export function followTurns() {
  prepareSound();
  subscribe(hear);
}

/**
 * The notification is only for someone who is looking at something else.
 * @param {Alert} alert
 */
export function alertOf(alert) {
  if (preference("sound")) chime();
  if (preference("notifications") && (document.hidden || !document.hasFocus())) notify(alert);
}

/** @param {LobbyEvent} event */
function hear(event) {
  if (event.type === "turn") onTurn(event);
  if (event.type === "challenge" && event.status === "offered")
    alertOf({ title: `${event.from} challenges you`, body: titleOf(event), path: "#/home" });
  if (event.type === "invited")
    alertOf({ title: `${event.from} invites you`, body: titleOf(event), path: "#/home" });
  if (event.type === "over") latestTurns.delete(event.match);
  if (event.type === "left") latestTurns.clear();
  if ((event.type === "moved" || event.type === "over") && !matches.get(event.table)?.legal.length)
    dismiss(`#/table/${event.table}`);
  const due = [...matches.values()].filter((match) => match.legal.length);
  setBadge("home", due.length + state.asks.length);
}

/**
 * A turn is news unless it is told again after a lost connection, or follows one's own move.
 * @param {{table: number, match: number, ply: number, deadline_ms?: number}} turn
 */
function onTurn({ table, match: id, ply, deadline_ms: deadline = Infinity }) {
  const match = matches.get(table);
  const latest = latestTurns.get(id);
  latestTurns.set(id, ply);
  if (!match || (latest !== undefined && deadline < SHORTEST_TURN_MS)) return;
  /** @type {{ply: number, seat: number}[]} */
  const log = match.history;
  const isNews =
    latest === undefined || log.some((entry) => entry.ply >= latest && entry.seat !== match.seat);
  if (!isNews || ply === latest) return;
  const body = `${titleOf(match)} against ${displayName(match.players[1 - match.seat])}`;
  alertOf({ title: "Your move", body, path: `#/table/${table}` });
}

/** @param {{game: string}} terms */
const titleOf = ({ game }) => gameInfo(game).title;
