// @ts-check
// `gamelobby try --web`: one person in both seats, under the rules as they were last saved.

import { Board } from "../board.js";
import { button, el, fill, toast } from "../dom.js";
import { logItems, resultLines } from "../scene.js";
import * as stage from "./stage.js";

/** @import { TriedPosition } from "./types.js" */
/** @typedef {{revision: string, run: string, moves: string[], bot: string | null}} About */

const LOOK_EVERY = 500;
const SEATS = ["Seat 0", "Seat 1"];
const VIEWERS = {
  0: "As seat 0",
  1: "As seat 1",
  mover: "As the seat to move",
  watcher: "As a watcher",
};

const about = /** @type {About} */ (await stage.fetchAnswer("about"));
/** The moves outlast the reload that follows a save. */
let moves = /** @type {string[]} */ (
  JSON.parse(sessionStorage.getItem(about.run) ?? "null") ?? about.moves
);
let ownPaceSeat = 0;
let isBusy = false;
/** @type {Board | undefined} */
let board;
/** @type {TriedPosition | undefined} */
let shown;

const viewer = stage.chooser("Whose view", VIEWERS, about.bot ? "0" : "mover", () => go(moves));
const switcher = button("Switch seat", () => {
  ownPaceSeat = 1 - ownPaceSeat;
  return go(moves);
});
const terminal = el("pre", { class: "local-text", tabindex: 0 });
const json = el("pre", { class: "local-text", tabindex: 0 });
const quickly = { "data-repeats": true };

stage.setUp(
  el(
    "div",
    { class: "row actions" },
    button("Undo", undo, quickly),
    button("Start again", () => go([])),
    button(
      "Random move",
      () => play(shown?.legal[Math.floor(Math.random() * shown.legal.length)]),
      quickly,
    ),
    button("Bot's move", () => go(moves, about.bot ?? "medium")),
    switcher,
    viewer,
  ),
  el("details", {}, el("summary", {}, "In a terminal"), terminal),
  el("details", {}, el("summary", {}, "The view, for bots"), json),
);

/** @param {string} [move] */
function play(move) {
  return move === undefined || !shown ? null : go([...moves, shown.prefix + move]);
}

/** Against the bot, its replies go with one's own move. */
function undo() {
  const own = shown?.history.findLastIndex(({ seat }) => seat === 0) ?? -1;
  return go(moves.slice(0, about.bot ? Math.max(own, 0) : -1));
}

/**
 * @param {string[]} wanted
 * @param {string} [level] That of the house bot, which then makes one more move.
 */
async function go(wanted, level) {
  if (isBusy) return;
  isBusy = true;
  const mover = String(about.bot && level ? 1 : ownPaceSeat);
  const query = new URLSearchParams({ mover, viewer: viewer.value, ...(level && { bot: level }) });
  for (const move of wanted) query.append("move", move);
  /** @type {TriedPosition | null} */
  const position = await stage.fetchAnswer(`position?${query}`);
  if (position) await show(position);
  isBusy = false;
  // Moves that have led to a fault are kept, so that the next save tries them again.
  sessionStorage.setItem(about.run, JSON.stringify(position ? moves : wanted));
  if (about.bot && position?.mover === 1 && !position.is_at_own_pace) await go(moves, about.bot);
}

/** @param {TriedPosition} position */
async function show(position) {
  const { game, view, seat, mover, result, history, sides } = position;
  if (board) stage.complain("");
  board ??= new Board(await stage.introduce(game), play, stage.complain);
  [shown, moves] = [position, position.moves];
  if (position.refusal) toast(position.refusal);
  board.show({ ...position, players: SEATS, deadline: null, isLive: !result, isOver: !!result });
  if (!board.node.isConnected) stage.box.append(board.node);
  fill(
    stage.heading,
    el("h1", {}, game.title),
    el("span", { class: "faint" }, "Follows each save"),
  );
  const bars = SEATS.map((name, each) =>
    stage.seatBar(name, board?.side(view, each) || sides[each], each === mover),
  );
  fill(stage.players, bars);
  if (result) stage.say("over", el("span", { class: "words" }, resultLines(result, SEATS, null)));
  else stage.say(mover === seat ? "yours" : "", `${SEATS[mover ?? 0]} is to move`);
  fill(stage.log, logItems(board.retell(history), SEATS));
  stage.log.scrollTop = stage.log.scrollHeight;
  switcher.hidden = !position.is_at_own_pace || about.bot !== null;
  fill(terminal, position.board);
  fill(json, JSON.stringify(view, null, 1));
}

async function followSaves() {
  /** @type {About | null} */
  const now = await stage.fetchAnswer("about");
  if (now && now.revision !== about.revision) location.reload();
  else if (now) setTimeout(followSaves, LOOK_EVERY);
}

await go(moves);
setTimeout(followSaves, LOOK_EVERY);
