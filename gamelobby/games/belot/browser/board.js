import { drawScores } from "./scores.js";
import { drawTable } from "./table.js";

export function side(view, seat) {
  return ["South", "North"][seat];
}

export function draw(position, kit) {
  const root = { class: "belot", "data-phase": position.view.phase };
  return kit.el("div", root, drawTable(position, kit), drawScores(position, kit));
}
