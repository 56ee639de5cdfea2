import { winningLines } from "./five.js";

const GAP = 40;
const FOULS = {
  overline: "an overline",
  double_four: "a double four",
  double_three: "a double three",
};
const CHOICES = { black: "Play as black", white: "Play as white", add: "Add two stones" };
const PROMPTS = {
  open: "Place the first three stones. Your opponent then picks a colour.",
  pick: "Pick your colour, or add two stones and let your opponent pick. White moves next.",
  last_pick: "Pick your colour. White moves next.",
  add: "Place two more stones. Your opponent then picks a colour.",
};

export function side(view, seat) {
  return view.black === null ? "" : view.black === seat ? "black" : "white";
}

export function describe({ move }) {
  return { move: { black: "takes black", white: "takes white", add: "will add two stones" }[move] };
}

export function draw({ view, legal }, kit) {
  const { el, svg, target } = kit;
  const { size } = view;
  const place = (point) => ({
    cx: (point.charCodeAt(0) - 96) * GAP,
    cy: (size + 1 - point.slice(1)) * GAP,
  });
  const points = view.board.flatMap((marks, row) =>
    [...marks].map((mark, column) => [String.fromCharCode(97 + column) + (size - row), mark]),
  );
  const stone = (point, mark, kind = "") =>
    svg("circle", {
      ...place(point),
      r: 18,
      class: `stone ${mark === "X" ? "black" : "white"} ${kind}`,
    });
  const area = (point) =>
    svg("rect", {
      x: place(point).cx - GAP / 2,
      y: place(point).cy - GAP / 2,
      width: GAP,
      height: GAP,
      rx: 8,
    });
  const stones = points.map(([point, mark]) => mark !== "." && stone(point, mark));
  const free = legal
    .filter((move) => !(move in CHOICES))
    .map((point) =>
      target(svg("g", {}, area(point), stone(point, view.stone, "ghost")), point, point, {
        dense: true,
      }),
    );
  const forbidden = Object.entries(view.forbidden).map(([point, foul]) => {
    const { cx, cy } = place(point);
    const why = svg("title", {}, `Black may not play ${point}: ${FOULS[foul]}`);
    const cross = svg("path", { d: `M${cx - 9},${cy - 9} l18,18 m0,-18 l-18,18` });
    // A click is sent, so that the rules say why it is refused.
    return svg(
      "g",
      { class: "forbidden", onclick: () => legal.length && kit.move(point) },
      why,
      area(point),
      cross,
    );
  });
  const last = view.last && svg("circle", { ...place(view.last), r: 6, class: "last" });
  const fives = winningLines(view).map((line) => {
    const points = line.map((point) => Object.values(place(point))).join(" ");
    const label = `The winning line, from ${line[0]} to ${line.at(-1)}`;
    return svg(
      "g",
      { class: "five", role: "img", "aria-label": label },
      line.map((point) => svg("circle", { ...place(point), r: 19 })),
      svg("polyline", { points }),
    );
  });
  const width = (size + 1) * GAP;
  const choices = legal.filter((move) => move in CHOICES);
  return el(
    "div",
    { class: "gomoku" },
    legal.length > 0 && view.phase in PROMPTS && el("p", {}, PROMPTS[view.phase]),
    el(
      "div",
      { class: "row" },
      choices.map((move) => target(el("button", {}, CHOICES[move]), move, CHOICES[move])),
    ),
    svg(
      "svg",
      {
        viewBox: `0 0 ${width} ${width}`,
        role: "group",
        "aria-label": `The board. The last stone: ${view.last ?? "none"}`,
      },
      svg("rect", { width, height: width, rx: 14, class: "wood" }),
      lines(svg, size),
      [stones, fives, last, forbidden, free],
    ),
  );
}

function lines(svg, size) {
  const end = size * GAP;
  const steps = Array.from({ length: size }, (_, index) => index + 1);
  const path = steps
    .map((step) => `M${GAP},${step * GAP} H${end} M${step * GAP},${GAP} V${end}`)
    .join(" ");
  const stars = size < 13 ? [] : [4, size - 3].flatMap((x) => [4, size - 3].map((y) => [x, y]));
  if (size % 2) stars.push([(size + 1) / 2, (size + 1) / 2]);
  return [
    svg("path", { d: path, class: "lines" }),
    stars.map(([x, y]) => svg("circle", { cx: x * GAP, cy: y * GAP, r: 4, class: "star" })),
    steps.map((step) => [
      svg("text", { x: step * GAP, y: end + 33 }, String.fromCharCode(96 + step)),
      svg("text", { x: 12, y: (size + 1 - step) * GAP + 4 }, step),
    ]),
  ];
}
