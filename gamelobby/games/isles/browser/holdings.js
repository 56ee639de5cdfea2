// What the seats have: their standing, the viewer's hand, and the inventories.

import { RESOURCES, cardIcons, icon } from "./icons.js";
import { itemButton, itemDetails } from "./items.js";
import { piece } from "./pieces.js";
import { latestRoll } from "./recent.js";
import { mover } from "./scene.js";
import { aboutItem, counted } from "./words.js";

export function drawStanding(scene, seat) {
  const { kit, view, players, history } = scene;
  const { el } = kit;
  const player = view.players[seat];
  const gain = latestRoll(history)?.gains[seat];
  const figure = (picture, text) => el("li", {}, icon(kit, picture), text);
  const award = (picture, text) =>
    el("li", { class: "award" }, icon(kit, picture), `${text} (+2)`);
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
    secret && el("small", {}, ` ${secret} secret`),
    el("small", {}, " / 10"),
  );
}

function itemsInBrief(kit, player) {
  const notInArmy = ({ item }) => !(item?.type === "knight" && item.state === "kept");
  return stacks(player)
    .filter(notInArmy)
    .map(({ item, count }) => {
      const { name, picture } = aboutItem(item);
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
  const name = kit.el("small", {}, resource);
  // Without the space, a button's text would be one word, which its spoken label lacks.
  return [icon(kit, resource), figure && kit.el("b", {}, `${figure} `), name];
}

export function drawInventory(scene) {
  const { kit, own } = scene;
  if (!own) return null;
  const items = stacks(own).map(({ item, count }) => itemButton(scene, item, count));
  const details = stacks(own).map(({ item }) => itemDetails(scene, item));
  const empty = kit.el("p", {}, "Your inventory is empty. Development cards and gifts go here.");
  const attributes = { class: "inventory", role: "group", "aria-label": "Your inventory" };
  return kit.el("div", attributes, items.length > 0 ? [items, details] : empty);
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
