// Where the named places lie on the drawing. docs/games/isles.md explains the names.

const SIDE = 40;
const COLUMN = (SIDE * Math.sqrt(3)) / 2;

export const FRAME = { x: -18, y: 42, width: 18 * COLUMN + 36, height: 476 };
export const LAND = "g3 i3 k3 m3 f4 h4 j4 l4 n4 g5 i5 k5 m5".split(" ");
export const SEA = "f2 h2 j2 l2 n2 e3 o3 d4 p4 e5 o5 f6 h6 j6 l6 n6".split(" ");
export const ISLETS = "g1 m1 b4 r4 g7 m7".split(" ");

export function corner(name) {
  const column = name.charCodeAt(0) - "a".charCodeAt(0);
  const row = Number(name[1]);
  return { x: column * COLUMN, y: SIDE * (1.5 * row + ((column + row) % 2 ? 0 : 0.5)) };
}

export function centre(hex) {
  const { x, y } = corner(hex);
  return { x, y: y + SIDE };
}

export const ends = (edge) => edge.split("-").map(corner);

/** An edge's midpoint, with its slope in degrees. */
export function midpoint(edge) {
  const [from, to] = ends(edge);
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return { ...between(from, to, 0.5), angle };
}

export function between(from, to, share) {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** Those of some hexes that have a point on their outline. */
export function touching(hexes, { x, y }) {
  return hexes.filter((hex) => Math.hypot(centre(hex).x - x, centre(hex).y - y) < SIDE + 1);
}

/** The points of a hexagon around the origin, whose sides are `margin` longer than a hex's. */
export function hexagon(margin = 0) {
  const angles = [0, 1, 2, 3, 4, 5].map((sixth) => (sixth * Math.PI) / 3);
  const reach = SIDE + margin;
  return angles.map((angle) => `${reach * Math.sin(angle)},${reach * Math.cos(angle)}`).join(" ");
}

export const at = ({ x, y }) => `translate(${x} ${y})`;

/** The scale and shift, in parts of the frame, that bring some points as close as they can be. */
export function closeUp(points) {
  const across = span(points.map(({ x }) => (x - FRAME.x) / FRAME.width));
  const down = span(points.map(({ y }) => (y - FRAME.y) / FRAME.height));
  const scale = Math.max(1, Math.min(2, 0.9 / across.length, 0.72 / down.length));
  const shift = ({ middle }) => Math.max(1 - scale, Math.min(0, 0.5 - middle * scale));
  return { scale, x: shift(across), y: shift(down) };
}

function span(values) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  return { length: most - least, middle: (least + most) / 2 };
}
