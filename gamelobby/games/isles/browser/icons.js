// Small pictures, each about 24 wide around the origin, as [fill, outline] from back to front.

const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
const grains = (y) => `M0 ${y}q-7 0-7-7q7 0 7 7q0-7 7-7q0 7-7 7z`;
const STAR = [["#ffd23f", "M0-11l3.3 7 7.7 1-5.6 5.3 1.4 7.7L0 6.2l-6.8 3.8 1.4-7.7L-11-3l7.7-1z"]];

const PICTURES = {
  clay: [
    ["#c4502b", "M-11 2h11v7h-11zM0 2h11v7h-11z"],
    ["#e3794a", "M-6-5h12v7h-12z"],
  ],
  ore: [
    ["#59637a", "M-2 9L5-4L12 9z"],
    ["#7b869e", "M-12 9L-3-10L7 9z"],
    ["#fff", "M-3-10L1-2.4L-2-3.5L-4-1L-6.6-2.4z"],
  ],
  sheep: [
    ["#3a3440", "M-6 4h1.5v6h-1.5zM2 4h1.5v6h-1.5z"],
    [
      "#fff",
      `M-8 3a3.5 3.5 0 0 1-1-6.5a4 4 0 0 1 7-2.5a4 4 0 0 1 7 2a4 4 0 0 1 0 7
              a4 4 0 0 1-6.5 2a4 4 0 0 1-6.5-2z`,
    ],
    ["#3a3440", "M4-5q4-3 6 0l2 4q-1 3-4 2q-4-2-4-6z"],
  ],
  wheat: [
    ["none", "M0 12V-4"],
    ["#ffe27a", `M0-3q-5-4 0-9q5 5 0 9z${grains(-1)}${grains(4)}${grains(9)}`],
  ],
  wood: [
    ["#8a5a2b", "M-2 6h4v5h-4z"],
    ["#1f7a45", "M0-12L6-4H3L8 1.5H5L10 7H-10L-5 1.5H-8L-3-4H-6z"],
  ],
  desert: [
    ["#7ea65a", "M-2 11V4q-7 0-7-7q2-3 4 0q0 3 3 3v-9q2-4 4 0v6q3 0 3-4q2-3 4 0q0 8-7 8v10z"],
  ],
  palm: [
    ["#a9743b", "M-3 11q3-6 2-15h2q3 8 1 15z"],
    ["#3da35d", "M0-4q-7-2-11 4q0-9 9-7q-3-3-6-3q6-4 8 2q3-6 9-2q-4 0-6 3q9-1 8 7q-4-6-11-4z"],
  ],
  robber: [
    ["#2b2733", "M-9 12q0-10 4-13q-4-6 5-12q9 6 5 12q4 3 4 13z"],
    ["#fff", "M-4.5-6.5l4 1.5q-3 3-4-1.5zM4.5-6.5l-4 1.5q3 3 4-1.5z"],
  ],
  point: STAR,
  gift: STAR,
  card: [
    ["#c9aef5", "M-8-11h16v22h-16z"],
    ["none", "M-3.5-3q0-4 3.5-4t3.5 3.5q0 2-3.5 4v2.5"],
    ["#2b2733", disc(0, 6.5, 0.8)],
  ],
  hand: [
    ["#e9d9b0", "M-11-6l11-4 6 17-11 4z"],
    ["#fff8e5", "M-1-10l12 3-4 18-12-3z"],
  ],
  knight: [
    ["#c9d1de", "M0-11q5 3 9 2q1 14-9 20q-10-6-9-20q4 1 9-2z"],
    ["#66738f", "M0-11q5 3 9 2q1 14-9 20z"],
  ],
  roads: [
    ["#c99a5b", "M-4-10h8l7 20h-22z"],
    ["#fff", "M-1-7h2v4h-2zM-1.5 1h3v6h-3z"],
  ],
  monopoly: [["#ffd23f", "M-9 8l-2-15 6 6 5-9 5 9 6-6-2 15z"]],
  discovery: [
    ["#fff8e5", disc(0, 0, 10.5)],
    ["#d1453b", "M6-6L2 2L-2-2z"],
    ["#66738f", "M-6 6L2 2L-2-2z"],
  ],
  anchor: [
    [
      "#8d9ab5",
      `M-1.3-6h2.6v2h4v2.5h-4v8q4-1 5-4h-2l5-4q2 10-9.3 13
                 q-11.3-3-9.3-13l5 4h-2q1 3 5 4v-8h-4v-2.5h4z`,
    ],
    ["#fff", disc(0, -8.5, 2.6)],
  ],
  closer: [["none", `${disc(-2, -2, 8)}M4 4l7 7M-6-2h8M-2-6v8`]],
  wider: [["none", `${disc(-2, -2, 8)}M4 4l7 7M-6-2h8`]],
  trade: [
    ["#ffd23f", "M-9-7h11v-4l8 6-8 6v-4h-11z"],
    ["#8fd0b0", "M9 3h-11v-4l-8 6 8 6v-4h11z"],
  ],
};

export const RESOURCES = ["clay", "ore", "sheep", "wheat", "wood"];

/** A picture for use inside a drawing. */
export function picture({ svg }, name, transform = null) {
  const paths = PICTURES[name].map(([fill, d]) => svg("path", { fill, d }));
  return svg("g", { class: "picture", transform }, paths);
}

/** A picture, or any other shape of its size, for use beside text. */
export function icon(kit, shape) {
  const inside = typeof shape === "string" ? picture(kit, shape) : shape;
  const attributes = { class: "glyph", viewBox: "-13 -13 26 26", "aria-hidden": "true" };
  return kit.svg("svg", attributes, inside);
}

export function inWords(cards) {
  return Object.entries(cards)
    .map(([resource, count]) => `${count} ${resource}`)
    .join(" + ");
}

/** Resource cards, such as a price, as a picture for each. */
export function cardIcons(kit, cards) {
  const words = inWords(cards);
  const icons = Object.entries(cards).flatMap(([resource, count]) =>
    Array.from({ length: count }, () => kit.el("span", { class: resource }, icon(kit, resource))),
  );
  const picture = words && { role: "img", "aria-label": words, title: words };
  return kit.el("span", { class: "card-icons", ...picture }, icons);
}

export function die(kit, face) {
  const { svg } = kit;
  const pips = [
    ...(face % 2 ? [[0, 0]] : []),
    ...(face >= 2
      ? [
          [-6, 6],
          [6, -6],
        ]
      : []),
    ...(face >= 4
      ? [
          [-6, -6],
          [6, 6],
        ]
      : []),
    ...(face === 6
      ? [
          [-6, 0],
          [6, 0],
        ]
      : []),
  ];
  const body = svg("rect", { x: -12, y: -12, width: 24, height: 24, rx: 5 });
  const dots = pips.map(([cx, cy]) => svg("circle", { cx, cy, r: 2.3 }));
  return icon(kit, svg("g", { class: "die" }, body, dots));
}
