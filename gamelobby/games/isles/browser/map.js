// The map, from the sea up to the pieces. spots.js adds the places that can be chosen.

import {
  FRAME,
  ISLETS,
  LAND,
  SEA,
  at,
  between,
  centre,
  closeUp,
  ends,
  hexagon,
  midpoint,
  touching,
} from "./geometry.js";
import { die, icon, picture } from "./icons.js";
import { pieceAt, pointOf, portAt, portSign, robber } from "./pieces.js";
import { freshPlaces, latestRoll } from "./recent.js";
import { chooser } from "./scene.js";
import { spotsOf } from "./spots.js";
import { NOUNS, hexName } from "./words.js";

const KINDS = { roads: "road", ships: "ship", settlements: "settle", cities: "city" };
const ISLET_PALMS = { g1: "16 0", m1: "-16 0", b4: "-8 15", r4: "8 -15", g7: "16 0", m7: "-16 0" };
const SHORES = ["e4", "o4", "g3", "g6"].map(pointOf);
const WAVES = [
  [30, 160],
  [80, 190],
  [275, 75],
  [320, 100],
  [530, 170],
  [580, 120],
  [30, 390],
  [90, 450],
  [275, 465],
  [320, 490],
  [520, 440],
  [575, 385],
];

export function drawMap(scene) {
  const { kit, view, history } = scene;
  const roll = latestRoll(history);
  const spots = spotsOf(scene);
  const viewBox = `${FRAME.x} ${FRAME.y} ${FRAME.width} ${FRAME.height}`;
  const chart = kit.svg(
    "svg",
    { class: "chart", viewBox, role: "group", "aria-label": "The map" },
    waters(kit),
    ISLETS.map((hex) => islet(kit, hex)),
    LAND.map((hex) => field(scene, hex, roll)),
    Object.entries(view.gifts).map(([edge, type]) => gift(kit, edge, type)),
    freshPlaces(history).map((place) => halo(kit, place)),
    pieces(scene),
    spots.map(({ node }) => node),
  );
  const overlays = [roll && dice(scene, roll), zoom(scene, chart, spots)];
  return kit.el("div", { class: "map" }, chart, overlays);
}

/** On a narrow screen, map.css closes in on the spots so that a finger can tell them apart. */
function zoom(scene, chart, spots) {
  const close = scene.choice.close ?? spots.length > 0;
  if (close) {
    const onIsland = spots.length === 0 || scene.choice.tool === "robber";
    const { scale, x, y } = closeUp(onIsland ? SHORES : spots.map(({ point }) => point));
    chart.style.setProperty("--close-up", `translate(${100 * x}%, ${100 * y}%) scale(${scale})`);
  }
  const attributes = { class: "zoom", "aria-label": close ? "Show the whole map" : "Zoom in" };
  const face = icon(scene.kit, close ? "wider" : "closer");
  return chooser(scene, "zoom", { close: !close }, attributes, face);
}

function waters({ svg }) {
  const outlines = (kind, hexes, margin) =>
    svg(
      "g",
      { class: kind },
      hexes.map((hex) => svg("polygon", { points: hexagon(margin), transform: at(centre(hex)) })),
    );
  const waves = WAVES.map(([x, y]) => `M${x} ${y}q5-5 10 0t10 0t10 0`);
  return [
    svg("path", { class: "waves", d: waves.join("") }),
    outlines("shallows", [...LAND, ...ISLETS], 6),
    outlines("lanes", SEA, 0),
    outlines("beach", [...LAND, ...ISLETS], 1),
  ];
}

function islet(kit, hex) {
  const point = centre(hex);
  return kit.svg(
    "g",
    { class: "islet", transform: at(point) },
    kit.svg("polygon", { points: hexagon(-5) }),
    picture(kit, "palm", `translate(${ISLET_PALMS[hex]}) scale(0.9)`),
  );
}

function field({ kit, view }, hex, roll) {
  const { svg } = kit;
  const [terrain, number] = view.hexes[hex] ?? ["desert"];
  const robbed = view.robber === hex;
  const label = `${hexName(view, hex)} at ${hex}${robbed ? ", with the robber" : ""}`;
  return svg(
    "g",
    { class: `hex ${terrain}`, transform: at(centre(hex)), role: "img" },
    svg("title", {}, label),
    svg("polygon", { points: hexagon(-2.5) }),
    robbed && svg("polygon", { class: "shade", points: hexagon(-2.5) }),
    picture(kit, terrain, robbed ? "translate(11 -13) scale(0.85)" : "translate(0 -16)"),
    number ? token(kit, number, number === roll?.total && !robbed) : null,
    robbed && robber(kit),
  );
}

function token({ svg }, number, rolled) {
  const ways = 6 - Math.abs(7 - number);
  const dot = (_, index) => svg("circle", { cx: (index - (ways - 1) / 2) * 3.4, cy: 8, r: 1.2 });
  return svg(
    "g",
    { class: `token ways-${ways}${rolled ? " rolled" : ""}`, transform: "translate(0 12)" },
    svg("circle", { class: "disc", r: 13.5 }),
    svg("text", { y: 4 }, `${number}`),
    Array.from({ length: ways }, dot),
  );
}

function gift(kit, edge, type) {
  const { svg } = kit;
  const [from, to] = ends(edge);
  const shore = midpoint(edge);
  const point = between(shore, centre(touching(ISLETS, shore)[0]), 0.36);
  return svg(
    "g",
    { class: "gift", role: "img" },
    svg("title", {}, `A gift for the first ship at ${edge}: a ${type}`),
    svg("path", { class: "berth", d: `M${from.x} ${from.y}L${to.x} ${to.y}` }),
    type.endsWith("-port") ? portSign(kit, type, point) : picture(kit, type, at(point)),
  );
}

function halo({ svg }, place) {
  return svg("circle", { class: "halo", r: 19, transform: at(pointOf(place)) });
}

function pieces({ kit, view, players }) {
  const named = (node, seat, words) => {
    node.setAttribute("role", "img");
    node.prepend(kit.svg("title", {}, `${players[seat]}: ${words}`));
    return node;
  };
  const ports = view.players.flatMap((player, seat) =>
    Object.entries(player.ports).map(([edge, type]) =>
      named(portAt(kit, type, seat, edge), seat, `${type} at ${edge}`),
    ),
  );
  const others = Object.entries(KINDS).flatMap(([list, kind]) =>
    view.players.flatMap((player, seat) =>
      player[list].map((place) =>
        named(pieceAt(kit, kind, seat, place), seat, `${NOUNS[kind]} at ${place}`),
      ),
    ),
  );
  return [...ports, ...others];
}

function dice({ kit, view, players }, roll) {
  const isStale = view.turn.dice.length === 0;
  const label = `${players[roll.seat]} rolled ${roll.total}`;
  return kit.el(
    "div",
    { class: isStale ? "throw stale" : "throw", role: "img", "aria-label": label },
    roll.dice.map((face) => die(kit, face)),
    kit.el("b", {}, `${roll.total}`),
  );
}
