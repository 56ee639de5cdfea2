import { drawCue, drawDesk } from "./controls.js";
import { drawHand, drawInventory, drawStanding } from "./holdings.js";
import { drawMap } from "./map.js";
import { revealMap } from "./reveal.js";
import { sceneOf } from "./scene.js";

export { describe } from "./story.js";

export function side(view, seat) {
  return ["red", "blue"][seat];
}

export function draw(position, kit) {
  const scene = sceneOf(position, kit);
  const map = drawMap(scene);
  revealMap(scene, map);
  return kit.el(
    "div",
    { class: "isles", "data-phase": position.view.phase },
    kit.el("div", { class: "rivals" }, drawStanding(scene, 0), drawStanding(scene, 1)),
    drawCue(scene),
    drawDesk(scene),
    map,
    drawHand(scene),
    drawInventory(scene),
  );
}
