// @ts-check
// `gamelobby replay --web`: saved matches, with each move's time and what its bot printed.

import { Board } from "../board.js";
import { el, fill } from "../dom.js";
import { logItems, resultLines } from "../scene.js";
import { Steps } from "../study/steps.js";
import * as stage from "./stage.js";

/** @import { ShownRecord, Thought } from "./types.js" */

const STEP_EVERY = 700;
const VIEWERS = { 0: "As seat 0", 1: "As seat 1", watcher: "As a watcher" };

const { labels } = /** @type {{labels: string[]}} */ (await stage.fetchAnswer("records"));
const byNumber = Object.fromEntries(labels.entries());
const picker = stage.chooser("Record", byNumber, location.hash.slice(1), () => open());
const viewer = stage.chooser("Whose view", VIEWERS, "0", () => open(steps?.index));
const title = el("h1", {}, "Records");
const controls = el("div", {});
const thought = el("section", { class: "stack", "aria-label": "What the bot did" });
/** @type {Steps | undefined} */
let steps;

stage.setUp(controls, viewer, thought);
stage.heading.append(title, labels.length > 1 ? picker : el("span", { class: "faint" }, labels[0]));
addEventListener("keydown", (event) => steps?.press(event));
setInterval(() => steps?.tick(), STEP_EVERY);

async function open(index = Infinity) {
  const asked = () => `records/${picker.value}?seat=${viewer.value}`;
  const path = asked();
  history.replaceState(null, "", `#${picker.value}`);
  stage.complain("");
  /** @type {ShownRecord | null} */
  const record = await stage.fetchAnswer(path);
  const module = record && (await stage.introduce(record.game));
  if (path !== asked()) return;
  for (const node of [controls, thought, stage.box, stage.log, stage.players])
    node.replaceChildren();
  steps = undefined;
  if (!record) return stage.say("", "This record cannot be shown");
  const board = new Board(module, undefined, stage.complain);
  const own = new Steps(record.positions.length - 1, (at) => show(record, board, at));
  steps = own;
  fill(title, record.game.title);
  stage.say(
    "over",
    el("span", { class: "words" }, resultLines(record.result, record.players, null)),
  );
  stage.box.append(board.node);
  controls.append(own.node);
  stage.log.onclick = (/** @type {Event} */ { target }) => {
    const number = target instanceof Element && target.closest("li")?.dataset.number;
    if (number) own.go(record.positions.findIndex(({ ply }) => ply >= Number(number)));
  };
  own.go(Math.min(index, record.positions.length - 1));
}

/**
 * @param {ShownRecord} record
 * @param {Board} board
 * @param {number} index
 */
function show(record, board, index) {
  const { players, options, history, positions, notes, clocks } = record;
  const { ply, view } = positions[index];
  const isOver = index === positions.length - 1;
  const still = { legal: [], deadline: null, isLive: false, isOver };
  board.show({ ...positions[index], players, options, history: history.slice(0, ply), ...still });
  const bars = players.map((name, seat) =>
    stage.seatBar(
      name,
      board.side(view, seat),
      history[ply]?.seat === seat,
      clocks[ply - 1]?.[seat],
    ),
  );
  fill(stage.players, bars);
  const thoughts = new Map(notes.turns.map((each) => [each.ply, each]));
  const items = logItems(board.retell(history), players, /** @type {{}} */ ({ shown: ply }));
  for (const item of items) {
    const own = item.dataset.number - 1;
    const spent = thoughts.get(own);
    const remark = spent
      ? `${spent.ms} ms${spent.output ? ", printed" : ""}`
      : own < notes.opening && "opening";
    if (remark) item.querySelector(":scope > b, :scope > s").after(el("small", {}, remark));
  }
  fill(stage.log, items);
  const current = stage.log.querySelector("[aria-current]");
  stage.log.scrollTop = current ? current.offsetTop - stage.log.clientHeight / 2 : 0;
  // A bot that forfeits has thought about a ply that was never played.
  const since = positions[index - 1]?.ply ?? 0;
  const latest = notes.turns.filter((each) => each.ply >= since && (each.ply < ply || isOver));
  const detail = isOver && notes.forfeit?.detail;
  const isRepeat = latest.some(({ output }) => output === detail);
  fill(
    thought,
    latest.map((each) => describe(each, players)),
    detail && !isRepeat && printed(detail),
  );
  return `${ply} of ${history.length}`;
}

/**
 * @param {Thought} thought
 * @param {string[]} players
 */
function describe({ seat, ms, cpu_ms: cpuMs, output }, players) {
  const times = ` thought for ${ms} ms${cpuMs == null ? "" : `, with ${cpuMs} ms of CPU`}.`;
  return [el("p", {}, el("bdi", {}, players[seat]), times), output && printed(output)];
}

/** @param {string} text */
function printed(text) {
  return el("pre", { class: "local-text", tabindex: 0 }, text);
}

await open();
