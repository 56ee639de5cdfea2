// The seats' pieces, each around the origin. X's are angular and O's are round, and each
// bears its seat's letter.

import { SEA, at, between, centre, corner, ends, midpoint, touching } from "./geometry.js";
import { picture } from "./icons.js";

const HULL = "M-13 3h26q-2 7-7 7h-12q-5 0-7-7z";
const SAILS = ["M-8 2L-3-17L11 2z", "M-8 2q4-8 0-16q17-2 17 8q0 6-3 8z"];
const SHAPES = {
  settle: ["M-10 9V-2L0-12L10-2V9z", "M-10 9V-1a10 10 0 0 1 20 0V9z"],
  city: [
    "M-15 12V-8L-8-18L-1-8V-4H4V-8H9V-4H11V-8H15V12z",
    "M-15 12V-10a7 7 0 0 1 14 0v5a9 9 0 0 1 16 5V12z",
  ],
  road: ["M-16-4.5h32v9h-32z", "M-12-4.5h24a4.5 4.5 0 0 1 0 9h-24a4.5 4.5 0 0 1 0-9z"],
  ship: [HULL, HULL],
};
const LETTERS = ["M-3-3l6 6M3-3l-6 6", "M-3.3 0a3.3 3.3 0 1 0 6.6 0a3.3 3.3 0 1 0-6.6 0"];
const LETTER_PLACES = {
  settle: ["translate(0 1.5)"],
  city: ["translate(0 4) scale(1.2)"],
  road: [-8, 0, 8].map((x) => `translate(${x} 0) scale(0.62)`),
  ship: ["translate(0.5 -4.5) scale(0.8)"],
};

export function piece({ svg }, kind, seat, transform = null) {
  const outline = SHAPES[kind][seat];
  return svg(
    "g",
    { class: `isles-piece of-${seat} ${kind}`, transform },
    svg("path", { class: "rim", d: outline }),
    kind === "ship" && svg("path", { class: "sail", d: SAILS[seat] }),
    svg("path", { class: "body", d: outline }),
    LETTER_PLACES[kind].map((place) =>
      svg("path", { class: "letter", d: LETTERS[seat], transform: place }),
    ),
  );
}

export const pointOf = (place) => (place.includes("-") ? midpoint(place) : corner(place));

/** A piece where it stands. A road lies along its edge, and a ship floats upright on a line. */
export function pieceAt(kit, kind, seat, place) {
  const point = pointOf(place);
  const along = `rotate(${point.angle ?? 0})`;
  return kit.svg(
    "g",
    { class: `of-${seat}`, transform: at(point) },
    kind === "ship" && kit.svg("path", { class: "wake", d: "M-20 0h40", transform: along }),
    piece(kit, kind, seat, kind === "road" ? along : null),
  );
}

/** The robber, beside the terrain's picture in a hex around the origin. */
export function robber(kit) {
  return kit.svg("g", { class: "robber" }, picture(kit, "robber", "translate(-12 -13) scale(1.1)"));
}

/** A port's rate and resource. `type` is such as "ore-port". */
export function portSign(kit, type, point) {
  const { svg } = kit;
  const resource = type.replace("-port", "");
  return svg(
    "g",
    { class: "port-sign", transform: at(point) },
    svg("rect", { x: -13, y: -16, width: 26, height: 32, rx: 6 }),
    picture(kit, resource === "any" ? "anchor" : resource, "translate(0 -5.5) scale(0.72)"),
    svg("text", { y: 13 }, resource === "any" ? "3:1" : "2:1"),
  );
}

/** A port on the coast: its sign stands in the sea, with a pier to each end of its edge. */
export function portAt(kit, type, seat, edge) {
  const shore = midpoint(edge);
  const sign = between(shore, centre(touching(SEA, shore)[0]), 0.9);
  const piers = ends(edge).map(({ x, y }) => `M${x} ${y}L${sign.x} ${sign.y}`);
  return kit.svg(
    "g",
    { class: `port of-${seat}` },
    kit.svg("path", { class: "pier", d: piers.join("") }),
    portSign(kit, type, sign),
  );
}
