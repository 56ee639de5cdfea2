// @ts-check
// The replay of a hosted game, beside what one's own bot printed and how long each move took.

import { el, fill, link } from "../dom.js";
import { ask, state } from "../lobby.js";
import { replayPage } from "../replay.js";
import { displayName } from "../words.js";
import { failureView } from "./versions.js";

/** @import { MakePage } from "../frame/types.js" */
/** @import { Output, Turn } from "./types.js" */

/** @type {MakePage} */
export function outputPage(tools, match, number) {
  const list = el("ol", { class: "lines", tabindex: 0, "aria-label": "Turns" });
  const heading = el("h2");
  const back = state.me?.operator
    ? link(`console/tournament/${number}`, "Manage")
    : link(`course/${number}`, "My games");
  const header = el("header", { class: "row" }, heading, back);
  const node = el("section", { class: "panel output", "aria-label": "Output" }, header, list);
  /** @type {Output[]} */
  let outputs = [];

  /**
   * @param {{players: string[], moves: {move: string | null}[]}} played
   * @param {(ply: number) => void} goTo
   */
  function open({ players, moves }, goTo) {
    const isBoth = outputs.length > 1;
    fill(heading, isBoth ? "The bots' output" : "My bot's output");
    /** @param {number} seat */
    const who = (seat) => isBoth && [el("bdi", {}, displayName(players[seat])), " "];
    /** @type {(seat: number, turn: Turn) => HTMLElement} */
    const turnRow = (seat, { ply, ms, cpu_ms = 0, output }) =>
      el(
        "li",
        { "data-ply": Math.min(ply + 1, moves.length), onclick: () => goTo(ply + 1) },
        el(
          "p",
          {},
          el("span", {}, `${ply + 1}. `, who(seat), el("b", {}, moves[ply]?.move ?? "no move")),
          el("span", { class: "faint" }, `${ms} ms, CPU ${cpu_ms} ms`),
        ),
        output && el("pre", {}, output),
      );
    const turns = outputs
      .flatMap(({ seat, turns }) => turns.map((turn) => ({ seat, turn })))
      .toSorted((a, b) => a.turn.ply - b.turn.ply)
      .map(({ seat, turn }) => turnRow(seat, turn));
    const endings = outputs
      .filter(({ failure, detail }) => failure || detail)
      .map(({ seat, failure, detail }) =>
        el(
          "li",
          { class: failure && "finding bad", "data-ply": moves.length },
          who(seat),
          failureView(failure, detail),
        ),
      );
    const none = el("li", { class: "faint" }, "It was never asked for a move.");
    fill(list, turns.length + endings.length ? [turns, endings] : none);
  }

  /** @param {number} ply How many moves the board shows. */
  function show(ply) {
    /** @type {HTMLElement[]} */
    const rows = [...list.children];
    const current = rows.findLast((row) => Number(row.dataset.ply) <= ply);
    for (const row of rows) row.ariaCurrent = row === current ? "step" : null;
    list.scrollTop = current ? current.offsetTop - list.clientHeight / 4 : 0;
  }

  const replay = replayPage(tools, match, undefined, { node, open, show });
  async function load() {
    ({ outputs } = await ask(`output ${number} ${match}`));
    await replay.load();
  }
  return { ...replay, load, isPublic: false };
}
