// @ts-check
// Keeps the map in sight while a place on it is to be chosen.

/** @import { Scene } from "./types.js" */

/**
 * Scrolls once for each choice, so that the player can still scroll away.
 * @param {Scene} scene
 * @param {HTMLElement} map It is not yet on the page.
 */
export function revealMap({ kit, history, choice }, map) {
  const spot = map.querySelector(".spot");
  const choosing = spot ? `${history.length} ${choice.tool} ${choice.ship}` : undefined;
  const isNew = choosing !== kit.memory.shown;
  kit.memory.shown = choosing;
  if (!spot || !isNew) return;
  queueMicrotask(() => {
    if (document.activeElement?.matches("input, textarea, dialog *") || isInSight(map)) return;
    // The page's bars stick to the top and the bottom of the screen, so the middle is clear.
    const fits = map.offsetHeight < 0.75 * innerHeight;
    (fits ? map : spot).scrollIntoView({ block: "center" });
  });
}

/** @param {HTMLElement} map */
function isInSight(map) {
  const { left, width, top, bottom } = map.getBoundingClientRect();
  const isClear = (/** @type {number} */ y) =>
    map.contains(document.elementFromPoint(left + width / 2, y));
  // A bar may float a little way from the edge of the screen, with the map showing beyond it.
  return [top + 2, top + 24, bottom - 24, bottom - 2].every(isClear);
}
