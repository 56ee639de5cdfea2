import { SUITS, suitIcon } from "./cards.js";

const MEANINGS = { everything: "all trumps", nothing: "no trumps" };

/** The letter of the one suit that a bid makes trumps, if there is one. */
export const trumpOf = (bid) => Object.keys(SUITS).find((suit) => SUITS[suit] === bid);

export const contractName = (bid) => MEANINGS[bid] ?? bid;

export function bidLabel(kit, bid) {
  const suit = trumpOf(bid);
  const word = contractName(bid).replace(/^./, (letter) => letter.toUpperCase());
  return kit.el("span", { class: "bid" }, suit && suitIcon(kit, suit), word);
}
