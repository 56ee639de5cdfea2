// What the seats have: their standing, the viewer's hand, and the inventories.

import { RESOURCES, cardIcons, icon } from "./icons.js";
import { piece } from "./pieces.js";
import { latestRoll } from "./recent.js";
import { mover } from "./scene.js";
import { capitalised, counted } from "./words.js";

const ITEMS = {
  knight: ["Knight", "Move the robber and steal a card"],
  roads: ["Road building", "Place two roads or ships, free"],
  monopoly: ["Monopoly", "Take all of one resource from your opponent"],
  discovery: ["Discovery", "Take any two cards from the bank"],
  point: ["Point card", "Worth a point, and secret until the end"],
  gift: ["Gift point", "Worth a point"],
};

export function drawStanding(scene, seat) {
  const { kit, view, players, history } = scene;
  const { el } = kit;
  const player = view.players[seat];
  const gain = latestRoll(history)?.gains[seat];
  const figure = (picture, text) => el("li", {}, icon(kit, picture), text);
  const award = (picture, text) =>
    el("li", { class: "award", title: "Worth 2 points" }, icon(kit, picture), text);
  return el(
    "section",
    { class: `standing of-${seat}${view.to_move === seat && !scene.isOver ? " moving" : ""}` },
    el(
      "header",
      {},
      icon(kit, piece(kit, "settle", seat)),
      el("b", { class: "who" }, players[seat]),
      gain && el("span", { class: "gain" }, "+", cardIcons(kit, gain)),
      points(scene, player),
    ),
    el(
      "ul",
      {},
      figure("hand", counted(player.hand_size, "card")),
      view.longest_route === seat
        ? award("roads", `longest route ${player.route}`)
        : figure("roads", `route ${player.route}`),
      view.largest_army === seat
        ? award("knight", `largest army ${player.army}`)
        : player.army > 0 && figure("knight", `army ${player.army}`),
      seat !== scene.seat && itemsInBrief(kit, player),
    ),
  );
}

function points({ kit: { el }, view }, player) {
  const cards = player.inventory.secret.filter((item) => item?.type === "point");
  const secret = view.phase !== "over" && cards.length > 0 && `+${cards.length}`;
  return el(
    "span",
    { class: "points" },
    el("b", {}, `${player.points}`),
    secret && el("span", { title: "Your secret point cards" }, secret),
    el("small", {}, " / 10"),
  );
}

function itemsInBrief(kit, player) {
  const notInArmy = ({ item }) => !(item?.type === "knight" && item.state === "kept");
  return stacks(player)
    .filter(notInArmy)
    .map(({ item, count }) => {
      const { name, picture } = describe(item);
      const text = `${count} ${name.toLowerCase()}${count > 1 ? "s" : ""}`;
      return kit.el("li", {}, icon(kit, picture), text);
    });
}

export function drawHand(scene) {
  const { kit, own, view, legal } = scene;
  if (!own?.hand) return null;
  const discarding = view.phase === "discard" && legal.length > 0;
  const cards = RESOURCES.map((resource) => {
    const count = own.hand[resource] ?? 0;
    const kind = { class: `resource ${resource}${count ? "" : " none"}` };
    const face = resourceFace(kit, resource, `${count}`);
    if (!discarding) return kit.el("div", kind, face);
    const label = `Discard 1 of your ${count} ${resource}`;
    return mover(scene, `discard ${resource}`, label, kind, face);
  });
  const attributes = { class: "resources own-hand", role: "group", "aria-label": "Your hand" };
  return kit.el("div", attributes, cards);
}

export function resourceFace(kit, resource, figure = null) {
  return [icon(kit, resource), figure && kit.el("b", {}, figure), kit.el("small", {}, resource)];
}

export function drawInventory(scene) {
  const { kit, own } = scene;
  if (!own) return null;
  const items = stacks(own).map((stack) => itemButton(scene, stack));
  const empty = kit.el("p", {}, "Your inventory is empty. Development cards and gifts go here.");
  const attributes = { class: "inventory", role: "group", "aria-label": "Your inventory" };
  return kit.el("div", attributes, items.length > 0 ? items : empty);
}

function itemButton({ kit, legal, isLive }, { item, count }) {
  const { el } = kit;
  const { name, picture, effect } = describe(item);
  const move = `use ${item.type}`;
  const button = el(
    "button",
    { type: "button", class: `item ${item.state}`, title: effect, disabled: !isLive },
    icon(kit, picture),
    el("span", {}, count > 1 ? `${count} × ${name}` : name, el("small", {}, item.state)),
  );
  if (legal.includes(move) && item.state === "playable") {
    return kit.target(button, move, `Use ${name}. ${effect}`);
  }
  button.dataset.key = `${item.state} ${item.type}`;
  // The game's refusal says why not. But were the move legal, it would spend this item's twin.
  if (legal.includes(move)) button.disabled = true;
  else button.addEventListener("click", () => kit.move(move));
  return button;
}

/** A seat's items, with those that are alike counted together. A secret one's `item` is null. */
function stacks({ inventory }) {
  const found = new Map();
  for (const item of [...inventory.secret, ...inventory.public]) {
    const key = `${item?.type} ${item?.state}`;
    found.set(key, { item, count: (found.get(key)?.count ?? 0) + 1 });
  }
  return [...found.values()];
}

function describe(item) {
  if (!item) return { name: "Secret card", picture: "card" };
  if (item.type in ITEMS) {
    const [name, effect] = ITEMS[item.type];
    return { name, effect, picture: item.type };
  }
  const rate = item.type === "any-port" ? "3 of any resource" : `2 ${item.type.split("-")[0]}`;
  const effect = `Once it is placed, the bank gives a card for ${rate}`;
  return { name: capitalised(item.type), effect, picture: "anchor" };
}
