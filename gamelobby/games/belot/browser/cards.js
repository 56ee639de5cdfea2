// Playing cards, drawn on a sheet of 100 by 140 whose origin is its centre.

export const SUITS = { c: "clubs", d: "diamonds", h: "hearts", s: "spades" };
const RANK_WORDS = { J: "jack", Q: "queen", K: "king", A: "ace" };

const OUTLINES = {
  c: `M-3.4-1.7A4.9 4.9 0 1 1 3.4-1.7A4.7 4.7 0 1 1 0 3.6
      A4.7 4.7 0 1 1-3.4-1.7z M-1 2h2Q1 8 4.5 10h-9Q-1 8-1 2z`,
  d: "M0-10.5Q3.5-4.5 8.2 0Q3.5 4.5 0 10.5Q-3.5 4.5-8.2 0Q-3.5-4.5 0-10.5z",
  h: "M0 10C-3 5-9.5 1-9.5-4.3C-9.5-10.5-1.5-11 0-5C1.5-11 9.5-10.5 9.5-4.3C9.5 1 3 5 0 10z",
  s: `M0-10.5C-3-6-9.3-2.5-9.3 2C-9.3 7.5-2 8 0 3C2 8 9.3 7.5 9.3 2
      C9.3-2.5 3-6 0-10.5z M-1 2Q-1 8-4.5 10h9Q1 8 1 2z`,
};

const columns = (...rows) =>
  rows.flatMap((y) => [
    [-15, y],
    [15, y],
  ]);
const PIPS = {
  8: [...columns(-40, 0, 40), [0, -20], [0, 20]],
  9: [...columns(-42, -15, 15, 42), [0, 0]],
  10: [...columns(-42, -14, 14, 42), [0, -28], [0, 28]],
};

// The upper half of each court figure, from back to front, as [paint, outline].
const ROBE = [
  ["robe", "M-25 0v-6q2-11 17-14h16q15 3 17 14v6z"],
  ["gold", "M-12-19l12 14 12-14-4-1-8 8-8-8zM-25-3h50v3h-50z"],
];
const FACE = [
  ["skin", "M-9-40h18v11q0 10-9 11q-9-1-9-11z"],
  ["line", "M-5.5-33h2.5M3-33h2.5M0-32v4M-2-24.5q2 1 4 0"],
];
const COURTS = {
  J: [
    ...ROBE,
    ["hair", "M-11-41h22q4 10 2 16h-26q-2-6 2-16z"],
    ...FACE,
    ["gold", "M5-45q3-11 17-10q-2 10-17 10z"],
    ["robe", "M-11-38q-8-10 5-11q20-2 19 5l-2 5z"],
  ],
  Q: [
    ...ROBE,
    ["hair", "M-9-42h18q6 6 5 15q5 9-2 12l-12-6-12 6q-7-3-2-12q-1-9 5-15z"],
    ...FACE,
    ["gold", "M-10-39l-3-9q6 3 8 2l5-8 5 8q2 1 8-2l-3 9q-10-3-20 0z"],
  ],
  K: [
    ...ROBE,
    ["grey", "M-11-41h22q4 10 3 19h-28q-1-9 3-19z"],
    ...FACE,
    ["grey", "M-9-29q4 4 9 2q5 2 9-2q1 12-9 18q-10-6-9-18z"],
    ["line", "M-2.5-23.5h5"],
    ["gold", "M-11-38l-4-15 6 6 3-7 3 6 3-7 3 7 3-6 3 7 6-6-4 15z"],
  ],
};

export const rankOf = (card) => card.slice(0, -1);
export const suitOf = (card) => card.at(-1);

export function cardName(card) {
  const rank = rankOf(card);
  return `${RANK_WORDS[rank] ?? rank} of ${SUITS[suitOf(card)]}`;
}

export function suitIcon({ svg }, suit) {
  const attributes = { class: `suit ${SUITS[suit]}`, viewBox: "-11 -11 22 22" };
  return svg("svg", { ...attributes, "aria-hidden": "true" }, pip(svg, suit, 0, 0, 1));
}

export function cardFace({ svg }, card) {
  const rank = rankOf(card);
  const suit = suitOf(card);
  const squeeze = rank === "10" && { textLength: 23, lengthAdjust: "spacingAndGlyphs" };
  const index = () => [
    svg("text", { x: -36, y: -46, ...squeeze }, rank),
    pip(svg, suit, -36, -32, 0.85),
  ];
  return sheet(
    svg,
    { class: `playing-card ${SUITS[suit]}`, role: "img", "aria-label": cardName(card) },
    middle(svg, rank, suit),
    bothWays(svg, index),
  );
}

export function cardBack({ svg }) {
  const lattice = [];
  for (let y = -48; y <= 48; y += 16) {
    for (let x = -28; x <= 28; x += 14) lattice.push(`M${x} ${y - 8}l7 8-7 8-7-8z`);
  }
  return sheet(
    svg,
    { class: "playing-card", "aria-hidden": "true" },
    svg("rect", { class: "back", x: -43, y: -63, width: 86, height: 126, rx: 4 }),
    svg("path", { class: "lattice", d: lattice.join("") }),
  );
}

/** A card's corner alone, for a list in which a whole card would be too small to read. */
export function cardCorner(kit, card) {
  const suit = suitOf(card);
  const attributes = { class: `corner ${SUITS[suit]}`, role: "img", "aria-label": cardName(card) };
  return kit.el("span", attributes, rankOf(card), suitIcon(kit, suit));
}

function sheet(svg, attributes, ...children) {
  const paper = svg("rect", { class: "paper", x: -49.5, y: -69.5, width: 99, height: 139, rx: 8 });
  return svg("svg", { viewBox: "-50 -70 100 140", ...attributes }, paper, ...children);
}

function middle(svg, rank, suit) {
  if (rank === "A") return pip(svg, suit, 0, 0, 2.4);
  if (rank in PIPS) return PIPS[rank].map(([x, y]) => pip(svg, suit, x, y, y > 0 ? -0.88 : 0.88));
  const figure = () => COURTS[rank].map(([paint, d]) => svg("path", { class: paint, d }));
  const frame = svg("rect", { class: "frame", x: -25, y: -59, width: 50, height: 118, rx: 2 });
  return svg("g", { class: "court" }, frame, bothWays(svg, figure));
}

function bothWays(svg, half) {
  return svg("g", {}, half(), svg("g", { transform: "rotate(180)" }, half()));
}

function pip(svg, suit, x, y, scale) {
  return svg("path", { d: OUTLINES[suit], transform: `translate(${x} ${y}) scale(${scale})` });
}
