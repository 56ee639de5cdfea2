import { SUITS, suitIcon } from "./cards.js";

const MEANINGS = { everything: "all trumps", nothing: "no trumps" };

/** The letter of the one suit that a bid makes trumps, if there is one. */
export const trumpOf = (bid) => Object.keys(SUITS).find((suit) => SUITS[suit] === bid);

export const meaningOf = (contract) => MEANINGS[contract] ?? "trumps";

export function bidLabel(kit, bid) {
  const suit = trumpOf(bid);
  const word = bid[0].toUpperCase() + bid.slice(1);
  return kit.el("span", { class: "bid" }, suit && suitIcon(kit, suit), word);
}
