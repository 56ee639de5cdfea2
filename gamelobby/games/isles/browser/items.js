// @ts-check
// An item of the inventory. A press on it shows what it does, and another control spends it.

import { icon } from "./icons.js";
import { aboutItem } from "./words.js";

/** @import { Item, Scene } from "./types.js" */

/**
 * @param {Scene} scene
 * @param {Item} item
 * @param {number} count
 */
export function itemButton(scene, item, count) {
  const { el, memory, redraw } = scene.kit;
  const { name, picture } = aboutItem(item);
  const key = keyOf(item);
  const isOpen = isBeingRead(scene, item);
  const onclick = () => {
    memory.reading = isOpen ? undefined : { key, since: latestOwnPly(scene) };
    redraw();
    document.querySelector(".isles .item-details")?.scrollIntoView({ block: "nearest" });
  };
  const kind = `item ${item.state}${canUse(scene, item) ? " usable" : ""}`;
  return el(
    "button",
    { type: "button", class: kind, "data-key": key, "aria-expanded": `${isOpen}`, onclick },
    icon(scene.kit, picture),
    el("span", {}, count > 1 ? `${count} × ${name}` : name, el("small", {}, item.state)),
  );
}

/**
 * @param {Scene} scene
 * @param {Item} item
 */
export function itemDetails(scene, item) {
  if (!isBeingRead(scene, item)) return null;
  const { el, target } = scene.kit;
  const { name, effect } = aboutItem(item);
  const use = el("button", { type: "button", class: "primary" }, "Use");
  const isUsable = canUse(scene, item);
  return el(
    "div",
    { class: "item-details" },
    el("div", {}, el("b", {}, `${name}. `), `${effect}. `, !isUsable && whyNot(scene, item)),
    isUsable && target(use, `use ${item.type}`, `Use ${name}`),
  );
}

/** @param {Item} item */
const keyOf = (item) => `${item.state} ${item.type}`;

/** @param {Scene} scene */
const latestOwnPly = ({ history, seat }) => history.findLast((entry) => entry.seat === seat)?.ply;

/**
 * The details stay open through the opponent's moves, and close with the viewer's own.
 * @param {Scene} scene
 * @param {Item} item
 */
function isBeingRead(scene, item) {
  const { reading } = scene.kit.memory;
  return reading?.key === keyOf(item) && reading.since === latestOwnPly(scene);
}

/**
 * @param {Scene} scene
 * @param {Item} item
 */
function canUse({ legal }, item) {
  return item.state === "playable" && legal.includes(`use ${item.type}`);
}

/**
 * @param {Scene} scene
 * @param {Item} item
 */
function whyNot({ view, seat, isLive }, { type, state }) {
  if (state === "kept") return type === "knight" && "This one is used, and counts in your army.";
  if (!isLive) return null;
  const isPort = type.endsWith("-port");
  if (state === "new") return "You can use it from your next turn.";
  if (isPort && view.fixed_ports) return "At this table, a port is placed at once or never.";
  if (view.turn.seat !== seat) return "You can use it on your own turn.";
  if (isPort) return "After a later roll, it can go on a free coast at one of your buildings.";
  if (view.turn.used_card) return "You have used a card in this turn already.";
  if (!["roll", "build"].includes(view.phase)) return "Finish this step of your turn first.";
  return type === "roads" && "You have no road or ship left, or nowhere to put one.";
}
