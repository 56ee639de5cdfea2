// @ts-check
// What waits for this player's attention: challenges, invitations and announcements.
//
// The server tells each login of the challenges that stand. It tells of the other two only once, so
// the tab keeps those through a reload.

import { toast } from "../dom.js";
import { ask, publish, state } from "../lobby.js";
import { keep, kept } from "./kept.js";

/** @import { Ask, ChallengeEvent, ChatEvent, InvitedEvent, LobbyEvent } from "./types.js" */

export const keptInvitations = () => kept("invitations", /** @type {InvitedEvent[]} */ ([]));
/** The latest announcement, until it is dismissed. */
export const announcement = () => kept("announcement", /** @type {ChatEvent | null} */ (null));

/** @param {LobbyEvent} event */
export function noteAsk(event) {
  if (event.type === "chat" && event.scope === "server" && event.from !== state.me?.name)
    keep("announcement", event);
  if (event.type === "start" && event.ply === 0) dropAsks((each) => isFulfilled(each, event));
  if (event.type !== "challenge" && event.type !== "invited") return;
  dropAsks((each) => each.type === event.type && each.from === event.from);
  if (event.type === "invited" || event.status === "offered") setAsks([...state.asks, event]);
  else if (event.status === "declined")
    toast(
      `${event.to} ${event.expired ? "has left without answering" : "declined"} your challenge.`,
    );
}

/** @param {(ask: Ask) => boolean} isSettled */
export function dropAsks(isSettled) {
  if (state.asks.some(isSettled)) setAsks(state.asks.filter((each) => !isSettled(each)));
}

export function dismissAnnouncement() {
  keep("announcement", null);
  publish();
}

/** Another device of this player's may have declined a challenge, and no event tells of that. */
export async function checkChallenges() {
  if (!state.asks.some((each) => each.type === "challenge")) return;
  await ask("challenges", (/** @type {{challenges: ChallengeEvent[]}} */ { challenges }) => {
    const senders = challenges.map((each) => each.from);
    dropAsks((each) => each.type === "challenge" && !senders.includes(each.from));
  });
  publish();
}

/**
 * @param {Ask} asked
 * @param {import("./types.js").StartEvent} start
 */
function isFulfilled(asked, { table, players, game, options, seat }) {
  if (asked.type === "invited") return asked.table === table;
  const hasItsTerms = asked.game === game && asked.options.clock === options.clock;
  return hasItsTerms && seat === 1 && players[0] === asked.from;
}

/** @param {Ask[]} asks */
function setAsks(asks) {
  state.asks = asks;
  keep(
    "invitations",
    asks.filter((each) => each.type === "invited"),
  );
}
