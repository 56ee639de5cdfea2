// @ts-check
// Choosing a move by its places: one press, or a press on where it starts and one on where it ends.

import { forgetPress } from "../frame/presses.js";
import { makeDraggable } from "./dragging.js";

/** @import { Kit, Picture } from "./types.js" */

const MOST_HINTS = 40; // Where more places than this can be played, marking them all says nothing.

export class Choosing {
  #kit;
  #advised;
  /** @type {Map<string, string[]>} The moves that have places, with those. */
  #ties;
  /** @type {[string, string[]][]} Each of those moves, with each order in which to press. */
  #routes;
  /** @type {string[]} The places that have been pressed, towards a move. */
  #chosen;

  /**
   * @param {Picture} picture
   * @param {{legal: string[], advised?: string}} position
   * @param {Kit} kit
   */
  constructor({ ties, either_way: eitherWay }, { legal, advised }, kit) {
    const tied = legal.filter((move) => Object.hasOwn(ties, move));
    this.#kit = kit;
    this.#ties = new Map(tied.map((move) => [move, ties[move]]));
    this.#routes = [...this.#ties];
    for (const move of eitherWay.filter((each) => this.#ties.has(each))) {
      this.#routes.push([move, [...ties[move]].reverse()]);
    }
    this.#advised = this.#ties.get(advised ?? "") ?? [];
    const chosen = kit.memory.chosen ?? [];
    this.#chosen = kit.memory.chosen = this.#movesVia(chosen).length ? chosen : [];
    this.hasMoves = tied.length > 0;
    this.untied = legal.filter((move) => !this.#ties.has(move));
  }

  /** The moves that have just the chosen places, such as a pawn's promotions. */
  get undecided() {
    const isComplete = (/** @type {string} */ move) =>
      this.#ties.get(move)?.length === this.#chosen.length;
    return this.#movesVia(this.#chosen).filter(isComplete);
  }

  /** @param {string[]} places */
  choose(places) {
    const moves = this.#movesVia(places);
    if (moves.length === 1 && this.#ties.get(moves[0])?.length === places.length) {
      this.#kit.memory.chosen = [];
      return this.#kit.move(moves[0]);
    }
    this.#kit.memory.chosen = places;
    this.#kit.redraw();
    forgetPress(); // The press that ends the move may follow at once.
  }

  /**
   * Makes a place's node a control, if a move starts there or the chosen one can end there.
   * @template {HTMLElement | SVGElement} T
   * @param {T} node
   * @param {string} place
   * @param {string} content Words for what is there, if anything is.
   */
  place(node, place, content, isDense = false) {
    const [from] = this.#chosen;
    const isEnd = from !== undefined && this.#movesVia([from, place]).length > 0;
    const places = isEnd ? [from, place] : [place];
    const moves = this.#movesVia(places);
    const isWhole = moves.length === 1 && this.#ties.get(moves[0])?.length === places.length;
    node.dataset.place = place;
    node.classList.toggle("pic-chosen", this.#chosen.includes(place));
    node.classList.toggle("pic-advised", this.#advised.includes(place));
    node.classList.toggle("pic-open", isEnd || (isWhole && this.#ties.size <= MOST_HINTS));
    if (!moves.length) {
      if (content) node.setAttribute("role", "img");
      if (content) node.setAttribute("aria-label", content);
      return node;
    }
    node.dataset.key = `place ${place}`;
    const label = isEnd ? `${from} to ${content || place}` : content || place;
    if (isWhole) return this.#kit.target(node, moves[0], label, { dense: isDense && !isEnd });
    if (!isEnd) {
      node.setAttribute("aria-pressed", String(from === place));
      const ends = new Set(this.#routesVia(places).flatMap(([, route]) => route.slice(1)));
      if (ends.size) makeDraggable(node, ends, (end) => this.choose([place, end]));
    }
    const choose = () => this.choose(!isEnd && from === place ? [] : places);
    return this.#kit.target(node, null, label, { choose });
  }

  /** @param {string[]} places */
  #movesVia(places) {
    return this.#routesVia(places).map(([move]) => move);
  }

  /** @param {string[]} places */
  #routesVia(places) {
    if (!places.length) return [];
    return this.#routes.filter(([, route]) => places.every((place, at) => route[at] === place));
  }
}
