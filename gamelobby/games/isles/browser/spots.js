// The places on the map that the chosen tool can be used on, each as its point and its node.

import { LAND, at, centre, hexagon, touching } from "./geometry.js";
import { pieceAt, pointOf, portAt, robber } from "./pieces.js";
import { NOUNS, hexName } from "./words.js";

export function spotsOf(scene) {
  const { tool, ship } = scene.choice;
  if (!tool || tool === "trade") return [];
  if (tool === "robber") return scene.movesOf(tool).map((move) => hexSpot(scene, move));
  if (tool !== "sail") return scene.movesOf(tool).map((move) => placeSpot(scene, move));
  const ships = new Set(scene.movesOf("sail").map((move) => move.split(" ")[1]));
  return [
    ...[...ships].map((edge) => shipSpot(scene, edge)),
    ...(ship ? scene.movesOf("sail", ship).map((move) => placeSpot(scene, move)) : []),
  ];
}

function hexSpot({ kit, view }, move) {
  const hex = move.split(" ")[1];
  const point = centre(hex);
  const node = kit.svg(
    "g",
    { class: "spot", transform: at(point) },
    kit.svg("polygon", { class: "ring", points: hexagon(-7) }),
    kit.svg("g", { class: "ghost" }, robber(kit)),
  );
  const label = `Move the robber to ${hexName(view, hex)} at ${hex}`;
  return { point, node: kit.target(node, move, label, { dense: true }) };
}

function placeSpot({ kit, view, seat }, move) {
  const { svg } = kit;
  const words = move.split(" ");
  const [kind, place] = [words[0] === "sail" ? "ship" : words[0], words.at(-1)];
  const point = pointOf(place);
  const transform = at(point);
  const ghost =
    kind === "port"
      ? portAt(kit, view.turn.placing.type, seat, place)
      : pieceAt(kit, kind, seat, place);
  const node = svg(
    "g",
    { class: "spot" },
    svg("circle", { class: "reach", r: place.includes("-") ? 17 : 20, transform }),
    kind === "city"
      ? svg("circle", { class: "ring", r: 17, transform })
      : svg("circle", { class: "dot", r: 7, transform }),
    svg("g", { class: "ghost" }, ghost),
  );
  const beside = touching(LAND, point).map((hex) => hexName(view, hex));
  const label = [
    `${words[0] === "sail" ? "Sail to" : `Place a ${NOUNS[kind]} at`} ${place}`,
    beside.length > 0 && `beside ${beside.join(" and ")}`,
    place in view.gifts && `for a ${view.gifts[place]}`,
  ];
  return { point, node: kit.target(node, move, label.filter(Boolean).join(", "), { dense: true }) };
}

function shipSpot({ kit, choice, choose }, edge) {
  const point = pointOf(edge);
  const chosen = choice.ship === edge;
  const toggle = () => choose({ ship: chosen ? null : edge });
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    toggle();
  };
  const attributes = {
    class: "spot",
    transform: at(point),
    role: "button",
    tabindex: 0,
    "data-key": `ship ${edge}`,
    "aria-label": `Move the ship at ${edge}`,
    "aria-pressed": `${chosen}`,
    onclick: toggle,
    onkeydown,
  };
  return { point, node: kit.svg("g", attributes, kit.svg("circle", { class: "ring", r: 18 })) };
}
