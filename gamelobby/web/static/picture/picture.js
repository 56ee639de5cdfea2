// @ts-check
// Drawing the board that a game describes in Python. See docs/drawing-a-board.md.

import { button, el, svg } from "../dom.js";
import { Choosing } from "./choosing.js";
import { drawGrid } from "./grid.js";

/** @import { Cards, Dice, Kit, Part, Picture } from "./types.js" */

/** By value: the places of a die's pips, in a square of three by three. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

/**
 * @param {{picture: Picture, legal: string[], advised?: string}} position
 * @param {Kit} kit
 * @param {(moves: string[], labels: Record<string, string>, isWide: boolean) => unknown} controls
 *   Draws buttons for moves, and a field to type one where that is needed.
 */
export function drawPicture(position, kit, controls) {
  const { picture, legal } = position;
  const choosing = new Choosing(picture, position, kit);
  const isWide = picture.drawn !== null && legal.includes(picture.drawn);
  const labels = isWide
    ? { [String(picture.drawn)]: "At random", ...picture.labels }
    : picture.labels;
  const undecided = choosing.undecided.map((move) => {
    const label = Object.hasOwn(labels, move) ? labels[move] : move;
    return kit.target(button(label), move, label);
  });
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => event.key === "Escape" && choosing.choose([]);
  const hasMore = picture.parts.length > 1 || choosing.untied.length > 0;
  return el(
    "div",
    { class: `picture${hasMore ? " pic-with-more" : ""}`, onkeydown },
    picture.parts.map((part) => drawPart(part, choosing)),
    undecided.length > 0 &&
      el(
        "div",
        { class: "row pic-undecided", role: "group", "aria-label": "Which move?" },
        undecided,
        button("Cancel", () => choosing.choose([])),
      ),
    controls(choosing.untied, labels, isWide),
  );
}

/**
 * @param {Part} part
 * @param {Choosing} choosing
 */
function drawPart(part, choosing) {
  switch (part.type) {
    case "grid":
      return drawGrid(part, choosing);
    case "cards":
      return titled(
        part.title,
        part.cards.map((card) => drawCard(card, choosing)),
      );
    case "dice":
      return titled(
        part.title,
        part.dice.map((die) => drawDie(die, choosing)),
      );
    case "counters":
      return el(
        "dl",
        { class: "pic-counters" },
        part.values.map(([name, value]) => el("div", {}, el("dt", {}, name), el("dd", {}, value))),
      );
    default:
      return el("p", {}, part.text);
  }
}

/**
 * @param {string} title
 * @param {Node[]} items
 */
function titled(title, items) {
  const row = el("div", { class: "pic-items" }, items.length ? items : el("small", {}, "none"));
  return el("figure", {}, title && el("figcaption", {}, title), row);
}

/**
 * @param {Cards["cards"][number]} card
 * @param {Choosing} choosing
 */
function drawCard({ place, text, colour, is_last: isLast }, choosing) {
  const isHidden = text === "?";
  const node = el("span", { class: `pic-card pic-${colour}` }, !isHidden && text);
  node.classList.toggle("pic-back", isHidden);
  node.classList.toggle("pic-latest", isLast);
  node.classList.toggle("pic-wordy", text.length > 3);
  return choosing.place(node, place, isHidden ? "a card, face down" : text);
}

/**
 * @param {Dice["dice"][number]} die
 * @param {Choosing} choosing
 */
function drawDie({ place, value, is_used: isUsed }, choosing) {
  const pips = [...(PIPS[value] ?? "")].map(Number);
  const face = svg(
    "svg",
    { viewBox: "-20 -20 40 40", "aria-hidden": true },
    pips.map((pip) =>
      svg("circle", { cx: 10 * (pip % 3) - 10, cy: 10 * Math.floor(pip / 3) - 10, r: 3.6 }),
    ),
    !pips.length && svg("text", { "font-size": 20 }, String(value)),
  );
  const node = el("span", { class: `pic-die${isUsed ? " pic-faint" : ""}` }, face);
  return choosing.place(node, place, `a die that shows ${value}${isUsed ? ", used" : ""}`);
}
