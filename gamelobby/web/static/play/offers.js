// @ts-check
// Offers of a draw and requests to take back a move, shown only as the server has told of them.

import { button, el } from "../dom.js";
import { displayName, gameInfo } from "../words.js";

/** @import { GameInfo } from "../frame/types.js" */
/** @import { FollowedMatch, OfferKind } from "./types.js" */
/** @typedef {(line: string) => Promise<unknown>} Order Sends a command to the table. */

const THEIRS = { draw: "offers a draw", takeback: "asks to take back a move" };
const OWN = { draw: "You have offered a draw.", takeback: "You have asked to take back a move." };
const DECLINED = { draw: "declined a draw", takeback: "declined to take back your move" };

/**
 * The opponent's standing offer with its answers, or null.
 * @param {FollowedMatch} match
 * @param {Order} order
 */
export function offerToAnswer({ seat, offers, players }, order) {
  const kind = seat === null ? null : offers[1 - seat];
  if (seat === null || !kind) return null;
  return [
    el("span", {}, `${displayName(players[1 - seat])} ${THEIRS[kind]}.`),
    el(
      "span",
      { class: "row" },
      button("Accept", () => order("accept"), { class: "primary" }),
      button("Decline", () => order("decline")),
    ),
  ];
}

/**
 * What has become of one's own offer, in a sentence that is empty if there is none.
 * @param {FollowedMatch} match
 */
export function ownOfferText({ seat, offers, declined, players }) {
  if (seat === null) return "";
  const standing = offers[seat];
  if (standing) return OWN[standing];
  const refused = declined.at(-1);
  return refused ? `${displayName(players[1 - seat])} ${DECLINED[refused]}.` : "";
}

/**
 * @param {FollowedMatch & {seat: number, tournament?: number}} match
 * @param {Order} order
 */
export function offerButtons({ game, options, tournament, seat, offers, declined }, order) {
  // Of a family's game the page knows neither, so the server decides.
  const { has_dice: hasDice, has_secrets: hasSecrets } = /** @type {GameInfo} */ (gameInfo(game));
  const mayTakeBack = !(hasDice || hasSecrets || options.rated || tournament);
  /** @type {(label: string, kind: OfferKind, isMoot?: boolean) => HTMLElement} */
  const offer = (label, kind, isMoot = false) =>
    button(label, () => order(kind), {
      disabled: isMoot || offers[seat] !== null || declined.includes(kind),
    });
  return [
    // To offer a draw while the opponent's offer stands would accept theirs.
    offer("Offer a draw", "draw", offers[1 - seat] === "draw"),
    mayTakeBack && offer("Take back", "takeback"),
  ];
}
