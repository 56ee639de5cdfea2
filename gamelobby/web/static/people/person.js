// @ts-check
// A person in a list: whether they are here, and what they are doing.

import { el } from "../dom.js";
import { nameControl } from "./name.js";

/** @import { PlayerInfo, Whois } from "./types.js" */

const STATUSES = {
  away: "away",
  playing: "playing",
  waiting: "wants a match",
  seated: "at a table",
  watching: "watching",
  idle: "here",
};

/**
 * @param {PlayerInfo} player
 * @param {HTMLElement[]} [actions] What is shown in place of the status.
 */
export function personRow(player, actions = []) {
  return el(
    "li",
    { class: "person" },
    el("span", { class: "who" }, presenceDot(player), nameControl(player.name, player)),
    actions.length ? actions : el("span", { class: "faint" }, STATUSES[player.status]),
  );
}

/**
 * What kind of player someone is and what they are doing, such as "Member, playing".
 * @param {Whois} whois
 */
export function statusLine({ player, registered, is_friend: isFriend, is_ignored: isIgnored }) {
  const kind = player?.owner ? `Bot of ${player.owner}` : registered ? "Member" : "Guest";
  return el(
    "p",
    { class: "faint status-line" },
    player && presenceDot(player),
    player ? `${kind}, ${STATUSES[player.status]}` : "Nobody has this name now",
    isFriend && el("span", { class: "tag good" }, "friend"),
    isIgnored && el("span", { class: "tag bad" }, "ignored"),
  );
}

/** @param {PlayerInfo} player */
function presenceDot({ status }) {
  return el("span", { class: status === "away" ? "presence" : "presence here" });
}
