// The prompt with its main button, and the desk, whose contents change with the phase.

import { cardIcons, icon, inWords } from "./icons.js";
import { piece } from "./pieces.js";
import { chooser, mover } from "./scene.js";
import { drawNews } from "./story.js";
import { offerForm, offerTerms, resourceButton, resourceRow, tradeForm } from "./trade.js";
import { NOUNS, capitalised, promptOf } from "./words.js";

const COSTS = {
  road: { clay: 1, wood: 1 },
  ship: { sheep: 1, wood: 1 },
  settle: { clay: 1, sheep: 1, wheat: 1, wood: 1 },
  city: { ore: 3, wheat: 2 },
  buy: { ore: 1, sheep: 1, wheat: 1 },
};

export function drawCue(scene) {
  const { kit, legal, view, choice } = scene;
  const offered = (move, label, attributes) =>
    legal.includes(move) && mover(scene, move, label, attributes);
  const onMap = choice.tool && choice.tool !== "trade";
  const twice = onMap && (choice.tool !== "sail" || choice.ship);
  return kit.el(
    "div",
    { class: legal.length > 0 ? "cue yours" : "cue" },
    // Far from End turn, which a double click would otherwise hit.
    offered("roll", "Roll", { class: "primary" }),
    kit.el("p", {}, promptOf(scene), twice && kit.el("small", {}, " Tap twice.")),
    onMap && ["link", "roads"].includes(view.phase) && roadOrShip(scene),
    offered("end", "End turn", { class: !choice.tool && "primary" }),
    view.phase === "port" && offered("cancel", "Not now"),
    view.phase !== "over" && drawNews(scene),
  );
}

function roadOrShip(scene) {
  const option = (tool) => {
    const attributes = {
      disabled: scene.movesOf(tool).length === 0,
      "aria-pressed": `${scene.choice.tool === tool}`,
    };
    return chooser(scene, `free ${tool}`, { tool }, attributes, capitalised(tool));
  };
  return scene.kit.el("div", { class: "pair" }, option("road"), option("ship"));
}

export function drawDesk(scene) {
  return scene.kit.el("div", { class: "desk" }, deskContents(scene));
}

function deskContents(scene) {
  const { kit, view, seat, choice, movesOf } = scene;
  if (view.phase === "offer" && view.to_move === seat) return offerForm(scene);
  if (view.phase === "offer" || view.phase === "reply") return offerTerms(scene);
  if (choice.tool === "trade") return tradeForm(scene);
  if (movesOf("take").length === 0) return [workshop(scene), legend(scene)];
  return resourceRow(kit, capitalised(view.phase), (resource) =>
    resourceButton(scene, `take ${resource}`, `Take ${resource}`, resource),
  );
}

function workshop(scene) {
  const { kit, view, seat } = scene;
  const { el } = kit;
  const face = (shape, name, ...details) => [
    icon(kit, shape),
    el("span", {}, el("b", {}, name), el("small", {}, details)),
  ];
  const shapeOf = (kind) => piece(kit, kind, seat ?? 0, "scale(0.74)");
  const priceOf = (kind) => cardIcons(kit, COSTS[kind]);
  const builder = (kind) =>
    toolButton(scene, [kind], face(shapeOf(kind), capitalised(NOUNS[kind]), priceOf(kind)));
  const card = face("card", "Buy a card", priceOf("buy"), ` ${view.deck} left`);
  return el(
    "div",
    { class: "workshop" },
    ["road", "ship", "settle", "city"].map(builder),
    mover(scene, "buy", `Buy a development card for ${inWords(COSTS.buy)}`, {}, card),
    toolButton(scene, ["sail"], face(shapeOf("ship"), "Move a ship", "free, once a turn")),
    toolButton(scene, ["trade", "offer"], face("trade", "Trade", "with bank or opponent")),
  );
}

/** A tool is named after the first of the verbs that it leads to. */
function toolButton(scene, verbs, face) {
  const [tool] = verbs;
  const usable = scene.view.phase === "build" && verbs.some((verb) => scene.movesOf(verb).length);
  const chosen = usable && scene.choice.tool === tool;
  const attributes = { disabled: !usable, "aria-pressed": `${chosen}` };
  const changes = { tool: chosen ? null : tool, ship: null, close: null };
  return chooser(scene, tool, changes, attributes, face);
}

function legend({ kit, view }) {
  const gift = (picture, text) => kit.el("span", {}, icon(kit, picture), text);
  return kit.el(
    "div",
    { class: "legend" },
    kit.el(
      "p",
      {},
      "The first ship on a gold edge takes its gift: ",
      gift("point", "a point, "),
      gift("card", "a card or "),
      gift("anchor", "a port."),
    ),
    kit.el("p", {}, view.turn.number ? `Turn ${view.turn.number} of ${view.turn_limit}` : "Set-up"),
  );
}
