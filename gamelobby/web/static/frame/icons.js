// @ts-check
// The frame's small pictures, each one stroke on a square of 24.

import { svg } from "../dom.js";

const STROKES = {
  home: "M3 11.5 12 4l9 7.5M5.5 10v10h4.5v-6h4v6h4.5V10",
  room: "M4 4h16v16H4zM4 12h16M12 4v16M8 8h.01M16 16h.01",
  cup: "M7 4h10v5a5 5 0 0 1-10 0zM7 6H4v1a4 4 0 0 0 3.5 4M17 6h3v1a4 4 0 0 1-3.5 4M12 14v6M8 20h8",
  podium: "M9 20V5h6v15M9 11H3v9h18v-6h-6",
  speech: "M4 5h16v11h-9l-4 4v-4H4z",
  bot: "M5 8h14v11H5zM12 8V4M9.5 12v1.5M14.5 12v1.5M2 12v3M22 12v3",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4.5 20c1-6 14-6 15 0",
  sliders: "M4 7h16M4 17h16M9 4v6M15 14v6",
  cross: "M6 6l12 12M18 6 6 18",
  menu: "M4 6h16M4 12h16M4 18h16",
};

/** @typedef {keyof typeof STROKES} IconName */

/** @param {IconName} name */
export function icon(name) {
  const attributes = { class: "stroke", viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: STROKES[name] }));
}
