// @ts-check
// The pieces of a grid, each drawn around the origin in a cell of 40 by 40.

import { svg } from "../dom.js";

/** @import { Piece } from "./types.js" */

/** @type {(x: number, y: number, r: number) => string} */
const circle = (x, y, r) =>
  `M${x - r},${y} a${r},${r} 0 0 0 ${2 * r},0 a${r},${r} 0 0 0 ${-2 * r},0z`;
const QUEENS_BEADS = [
  circle(-15, -9.5, 2),
  circle(-7.6, -13.5, 2),
  circle(0, -15.5, 2),
  circle(7.6, -13.5, 2),
  circle(15, -9.5, 2),
].join(" ");

/**
 * By shape: its outline, and any lines within it.
 * @type {Record<string, [string, string?]>}
 */
const SHAPES = {
  disc: [circle(0, 0, 17)],
  dot: [circle(0, 0, 6)],
  ring: [`${circle(0, 0, 14)} ${circle(0, 0, 8.5)}`],
  cross: [
    "M0,-4 L9.5,-13.5 l4,4 L4,0 l9.5,9.5 l-4,4 L0,4 l-9.5,9.5 l-4,-4 L-4,0 l-9.5,-9.5 l4,-4z",
  ],
  square: ["M-12,-16 h24 q4,0 4,4 v24 q0,4 -4,4 h-24 q-4,0 -4,-4 v-24 q0,-4 4,-4z"],
  triangle: ["M0,-16 L17,14 H-17z"],
  diamond: ["M0,-17 L17,0 L0,17 L-17,0z"],
  pawn: [
    "M-10,15 h20 q0,-7 -6.5,-10 l-1,-5 h3 v-3 h-2.5 a5.5,5.5 0 1 0 -6,0 h-2.5 v3 h3 l-1,5 " +
      "q-6.5,3 -6.5,10z",
  ],
  rook: [
    "M-12,15 h24 v-4 l-4,-2.5 l-1,-12.5 l4,-3 v-7 h-5 v3.5 h-3.5 v-3.5 h-5 v3.5 h-3.5 v-3.5 h-5 " +
      "v7 l4,3 l-1,12.5 l-4,2.5z",
    "M-6,-4 h12 M-7,8.5 h14",
  ],
  knight: [
    "M-9,15 h22 c0,-14 -1,-24 -12,-26 l-2,-5 l-3,5 c-3,2 -4,5 -10,13 l1.5,4 l4,0.5 l3,-3.5 " +
      "c3,0 5,-1 6.5,-3 c0,7 -9,8 -10,15z",
    "M-5,-4.5 l1.2,-1.2 M4,-7 q5,6 5,18",
  ],
  bishop: [
    "M-12,15 h24 q-1,-5 -7,-6 l-0.5,-3 q6,-4 3.5,-10 q-2,-4.5 -6.3,-7.7 a2.6,2.6 0 1 0 -3.4,0 " +
      "q-4.3,3.2 -6.3,7.7 q-2.5,6 3.5,10 l-0.5,3 q-6,1 -7,6z",
    "M3,-6.5 l-3.5,5.5 M-4,6.5 h8",
  ],
  queen: [
    "M-11,15 h22 l-1.5,-6 L14.5,-7.5 L8,1 L7.5,-11.5 L2.8,0 L0,-13.5 L-2.8,0 L-7.5,-11.5 L-8,1 " +
      `L-14.5,-7.5 L-9.5,9z ${QUEENS_BEADS}`,
    "M-8.5,9 h17",
  ],
  king: [
    "M-11,15 h22 l-1.5,-6 c8,-7 6,-14 -1,-14 c-3,0 -5,1 -6.5,3 v-7.5 h4 v-4 h-4 v-3.5 h-4 v3.5 " +
      "h-4 v4 h4 v7.5 c-1.5,-2 -3.5,-3 -6.5,-3 c-7,0 -9,7 -1,14z",
    "M-8.5,9 h17 M0,0 v9",
  ],
};

/**
 * A symbol for which the game names no piece is drawn as its text.
 * @param {string} symbol
 * @param {Record<string, Piece>} pieces
 * @returns {Piece}
 */
export function pieceFor(symbol, pieces) {
  const plain = { shape: "text", colour: "black", label: "", name: "", faint: false };
  const piece = Object.hasOwn(pieces, symbol) ? pieces[symbol] : plain;
  return piece.shape === "text" ? { ...piece, label: piece.label || symbol } : piece;
}

/** @param {Piece} piece */
export function nameOf({ name, shape, colour, label }) {
  return name || (shape === "text" ? label : `${colour} ${shape} ${label}`.trim());
}

/** @param {Piece} piece */
export function drawPiece({ shape, colour, label, faint }) {
  const [outline, lines] = SHAPES[shape] ?? [];
  const size = Math.min(outline ? 19 : 26, (outline ? 42 : 48) / [...label].length);
  return svg(
    "g",
    { class: `pic-piece pic-${colour}${faint ? " pic-faint" : ""}` },
    outline && svg("path", { d: outline, class: "pic-body" }),
    lines && svg("path", { d: lines, class: "pic-lines" }),
    label && svg("text", { "font-size": size, class: outline ? "" : "pic-bare" }, label),
  );
}
