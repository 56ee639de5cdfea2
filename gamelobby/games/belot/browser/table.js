// The green table: both hands, the cards between them, and what the viewer can do.

import { SUITS, cardBack, cardFace, cardName, suitOf } from "./cards.js";
import { bidLabel, contractName, trumpOf } from "./contracts.js";
import { drawRecap } from "./story.js";

export function drawTable(position, kit) {
  const { view, seat } = position;
  const near = seat ?? 0;
  return kit.el(
    "div",
    { class: "felt" },
    nameplate(position, kit, 1 - near),
    hiddenHand(kit, view.held[1 - near]),
    drawRecap(position, kit),
    kit.el(
      "div",
      { class: "middle" },
      view.contract ? contract(position, kit) : dealNumber(view, kit),
      view.contract ? trick(position, kit, near) : turnedCard(view, kit),
      lastTrick(position, kit),
    ),
    kit.el("div", { class: "cue" }, prompt(position, kit), bidButtons(position, kit)),
    view.hand ? ownHand(position, kit) : hiddenHand(kit, view.held[near]),
    nameplate(position, kit, near),
  );
}

function nameplate({ view, players }, kit, seat) {
  const { el } = kit;
  const bids = view.bids.filter((_, index) => (view.dealer + 1 + index) % 2 === seat);
  const won = view.tricks.filter(({ winner }) => winner === seat).length;
  return el(
    "div",
    { class: "nameplate" },
    el("b", {}, players[seat]),
    view.dealer === seat && el("span", {}, "dealer"),
    view.contract && el("span", {}, `${won} ${won === 1 ? "trick" : "tricks"}`),
    bids.map((bid) => el("span", { class: "said" }, bidLabel(kit, bid))),
  );
}

function hiddenHand(kit, count) {
  const backs = Array.from({ length: count }, () => kit.el("div", {}, cardBack(kit)));
  const attributes = { class: "fan hidden-hand", role: "img", "aria-label": `${count} cards` };
  return kit.el("div", attributes, backs);
}

function ownHand({ view, legal }, kit) {
  const trump = trumpOf(view.contract);
  const choosing = view.phase === "play" && legal.length > 0;
  const cards = view.hand.map((card) => {
    const playable = legal.includes(card);
    const node = kit.el(
      "div",
      { class: choosing && !playable && "barred" },
      cardFace(kit, card),
      suitOf(card) === trump && kit.el("small", {}, "trump"),
    );
    if (!playable) return node;
    // The card takes its name from its picture, so a screen reader also says that it is a trump.
    kit.target(node, card, cardName(card), { dense: true }).removeAttribute("aria-label");
    return node;
  });
  return kit.el("div", { class: "fan own-hand", role: "group", "aria-label": "Your hand" }, cards);
}

function dealNumber(view, { el }) {
  const round = view.bids.length < 2 ? "First" : "Second";
  return el(
    "div",
    { class: "pile" },
    el("b", {}, `Deal ${view.deal}`),
    el("span", {}, `${round} round of bidding`),
    view.passed_out > 0 && el("span", {}, `${view.passed_out} passed out (20 end the match)`),
  );
}

function turnedCard(view, kit) {
  const cards = [cardBack(kit), cardFace(kit, view.turned)];
  return pile(kit, "stock", cards, "Goes to the caller");
}

function contract({ view, players }, kit) {
  const { el } = kit;
  return el(
    "div",
    { class: "pile contract" },
    el("b", { class: "said" }, bidLabel(kit, view.contract)),
    el("span", {}, `${trumpOf(view.contract) ? "trumps, " : ""}called by ${players[view.caller]}`),
    el(
      "div",
      { class: "aside-cards" },
      pile(kit, "", [cardFace(kit, view.turned)], "Caller took"),
      pile(kit, "", [cardFace(kit, view.shown)], "Out of play"),
    ),
  );
}

function trick({ view, players }, kit, near) {
  if (view.phase === "over") return kit.el("div", {});
  const slot = kit.el("div", { class: "slot" });
  if (!view.led) return pile(kit, "", [slot], `Trick ${view.tricks.length + 1} of 8`);
  const leader = 1 - view.to_move;
  const arrival = leader === near ? "from-near" : "from-far";
  const kind = kit.memory.led === view.led ? "" : arrival; // It slides in once, not at each redraw.
  kit.memory.led = view.led;
  return pile(kit, kind, [cardFace(kit, view.led)], `${players[leader]} led`);
}

function lastTrick({ view, players }, kit) {
  // A deal's eighth trick is gone with the next deal, in the same move that finishes it.
  // It stays here until the next trick, however soon the opponent calls and leads.
  const last = view.tricks.at(-1) ?? view.result?.last_trick;
  if (!last) return kit.el("div", {});
  const cards = last.cards.map((card) => cardFace(kit, card));
  cards[last.winner === last.leader ? 0 : 1].classList.add("winner");
  const title = view.tricks.length > 0 ? "Last trick" : "Last deal's last trick";
  const caption = `${title}: ${last.points} to ${players[last.winner]}`;
  return pile(kit, "last-trick", cards, caption);
}

function pile({ el }, kind, cards, caption) {
  const parts = [el("div", {}, cards), el("figcaption", {}, caption)];
  return el("figure", { class: `pile ${kind}` }, parts);
}

function prompt(position, { el }) {
  const { view, legal } = position;
  const twice = view.phase === "play" && legal.length > 0;
  return el(
    "p",
    { class: legal.length > 0 && "yours" },
    legal.length > 0 ? advice(position) : waiting(position),
    twice && el("small", {}, " Tap a card twice."),
  );
}

function advice({ view, legal }) {
  if (view.phase === "bid") {
    if (view.bids.length >= 2) return "Call another contract, or pass.";
    return `Call ${SUITS[suitOf(view.turned)]} as trumps, or pass.`;
  }
  if (!view.led) return "Lead any card.";
  const suit = SUITS[suitOf(view.led)];
  const followers = view.hand.filter((card) => suitOf(card) === suitOf(view.led));
  if (followers.length > legal.length) return `Beat the ${cardName(view.led)}.`;
  if (followers.length > 0) return `Follow suit: play one of your ${suit}.`;
  return `You have no ${suit}: play ${legal.length < view.hand.length ? "a trump" : "any card"}.`;
}

function waiting({ view, players, isOver }) {
  if (isOver || view.phase === "over") return "The match is over.";
  const verb = view.phase === "bid" ? "bid" : view.led ? "answer" : "lead";
  return `${players[view.to_move]} to ${verb}.`;
}

function bidButtons({ view, legal }, kit) {
  if (view.phase !== "bid" || legal.length === 0) return null;
  const buttons = legal.map((bid) => {
    const meaning = trumpOf(bid) && kit.el("small", {}, "trumps");
    const button = kit.el("button", { type: "button" }, bidLabel(kit, bid), meaning);
    return kit.target(button, bid, bid === "pass" ? "Pass" : `Call ${contractName(bid)}`);
  });
  return kit.el("div", { class: "bids" }, buttons);
}
