import { drawScores } from "./scores.js";
import { drawTable } from "./table.js";

export { describe } from "./story.js";

export function side(view, seat) {
  return `${view.totals[seat]} points`;
}

export function draw(position, kit) {
  const root = { class: "belot", "data-phase": position.view.phase };
  return kit.el("div", root, drawTable(position, kit), drawScores(position, kit));
}
