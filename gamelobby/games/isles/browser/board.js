import { drawCue, drawDesk } from "./controls.js";
import { drawHand, drawInventory, drawStanding } from "./holdings.js";
import { drawMap } from "./map.js";
import { sceneOf } from "./scene.js";

export function side(view, seat) {
  return "XO"[seat];
}

export function draw(position, kit) {
  const scene = sceneOf(position, kit);
  return kit.el(
    "div",
    { class: "isles", "data-phase": position.view.phase },
    kit.el("div", { class: "rivals" }, drawStanding(scene, 0), drawStanding(scene, 1)),
    drawCue(scene),
    drawDesk(scene),
    drawMap(scene),
    drawHand(scene),
    drawInventory(scene),
  );
}
