// Trades with the bank and with the opponent.

import { resourceFace } from "./holdings.js";
import { RESOURCES, cardIcons, inWords } from "./icons.js";
import { chooser, mover } from "./scene.js";

const MOST_OFFERS = 3;

export function tradeForm(scene) {
  const { kit, choice, movesOf } = scene;
  const partner = choice.partner ?? (movesOf("trade").length > 0 ? "bank" : "opponent");
  const tab = (name, text) =>
    chooser(scene, name, { partner: name }, { "aria-pressed": `${partner === name}` }, text);
  return [
    kit.el("div", { class: "pair" }, tab("bank", "Bank"), tab("opponent", "Opponent")),
    partner === "bank" ? bankRows(scene) : offerRows(scene),
    chooser(scene, "trade", { tool: null }, {}, "Back to building"),
  ];
}

export function offerForm(scene) {
  const send = mover(scene, "send", "Send offer", { class: "primary" });
  const buttons = scene.kit.el("div", { class: "pair" }, send, mover(scene, "cancel", "Cancel"));
  return [offerRows(scene), buttons];
}

/** An open offer, for whoever is not the one adding to it. */
export function offerTerms(scene) {
  const { kit, view, seat, players, legal } = scene;
  const { el } = kit;
  const { seat: offerer, give, ask } = view.turn;
  const gift = (giver, cards) =>
    el(
      "div",
      { class: "terms" },
      el("h3", {}, giver === seat ? "You give" : `${players[giver]} gives`),
      cardIcons(kit, cards),
      inWords(cards) || "nothing yet",
    );
  const answers = [
    mover(scene, "agree", "Agree", { class: "primary" }),
    mover(scene, "refuse", "Refuse"),
  ];
  return [
    el("div", { class: "pair" }, gift(offerer, give), gift(1 - offerer, ask)),
    legal.length > 0 && el("div", { class: "pair" }, answers),
  ];
}

function bankRows(scene) {
  const { kit, own, choice, movesOf } = scene;
  const { give } = choice;
  const giving = (resource) => {
    const attributes = {
      class: `resource ${resource}`,
      disabled: movesOf("trade", resource).length === 0,
      "aria-pressed": `${give === resource}`,
    };
    const face = resourceFace(kit, resource, `${rateOf(own, resource)}:1`);
    return chooser(scene, `give ${resource}`, { give: resource }, attributes, face);
  };
  const getting = (resource) =>
    resourceButton(scene, `trade ${give} for ${resource}`, `Get 1 ${resource}`, resource);
  return [
    resourceRow(kit, give ? `You give ${rateOf(own, give)} ${give}` : "You give", giving),
    resourceRow(kit, "You get one", getting),
    movesOf("trade").length === 0 && kit.el("p", {}, "You have too few of any one resource."),
  ];
}

function offerRows(scene) {
  const { kit, view } = scene;
  const { give, ask, offers } = view.turn;
  const adding = (verb, cards) => (resource) => {
    const count = cards[resource] ?? 0;
    const label = `Add 1 to the ${count} ${resource} that you ${verb === "ask" ? "get" : "give"}`;
    return resourceButton(scene, `${verb} ${resource}`, label, resource, count);
  };
  return [
    resourceRow(kit, `You give ${inWords(give)}`, adding("offer", give)),
    resourceRow(kit, `You get ${inWords(ask)}`, adding("ask", ask)),
    kit.el("p", {}, `Choose again for more. Offers left this turn: ${MOST_OFFERS - offers}.`),
  ];
}

export function resourceRow({ el }, title, button) {
  const row = el("div", { class: "resources" }, RESOURCES.map(button));
  return el("div", {}, el("h3", {}, title), row);
}

export function resourceButton(scene, move, label, resource, count = 0) {
  const attributes = { class: `resource ${resource}${count ? " added" : ""}` };
  const face = resourceFace(scene.kit, resource, count ? `${count}` : null);
  return mover(scene, move, label, attributes, face);
}

function rateOf(player, resource) {
  const ports = Object.values(player.ports);
  if (ports.includes(`${resource}-port`)) return 2;
  return ports.includes("any-port") ? 3 : 4;
}
