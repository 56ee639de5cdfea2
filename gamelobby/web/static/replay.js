// A finished match, with a slider over its positions.

import { Board, loadModule } from "./board.js";
import { fillLog } from "./chat.js";
import { linkDialog } from "./dialogs.js";
import { button, el, fill } from "./dom.js";
import { api } from "./lobby.js";
import { logItems, matchHeading, playerBar, resultLines } from "./scene.js";

const STEP_EVERY = 700;

export function replayPage({ every }, number, ply) {
  const node = el("div", { class: "columns" });
  let step = () => {};
  every(STEP_EVERY, () => step());

  async function load() {
    if (node.firstChild) return;
    const match = await api(`matches/${number}`);
    if (!match.result) return location.replace(`#/table/${match.table}`);
    const { positions } = await api(`matches/${number}/positions`);
    if (!positions.length) throw new Error("This match has no position to show.");
    step = build(
      node,
      match,
      positions,
      new Board(await loadModule(match.game)),
      Number(ply ?? Infinity),
    );
  }

  return { node, title: `Match ${number}`, load, isPublic: true };
}

// The result takes the next step, if the replay is playing.
function build(node, match, positions, board, firstPly) {
  const { players: names, options, moves } = match;
  const last = positions.length - 1;
  const slider = el("input", { type: "range", min: 0, max: last, "aria-label": "Position" });
  const counter = el("output", { class: "faint" });
  const players = el("div", { class: "players" });
  const log = el("ol", { class: "lines", tabindex: 0, "aria-label": "Moves" });
  const player = button("Play", () => setPlaying(!isPlaying), { class: "primary" });
  let isPlaying = false;

  function show(index) {
    slider.value = index;
    const { ply, seat, view, board: text } = positions[slider.valueAsNumber];
    const history = moves.slice(0, ply);
    const isOver = slider.valueAsNumber === last;
    const still = { legal: [], deadline: null, isLive: false, isOver };
    board.show({ view, seat, players: names, options, history, board: text, ...still });
    const bar = (name, each) =>
      playerBar({
        name,
        side: board.side(view, each),
        isYou: each === seat,
        isToMove: moves[ply]?.seat === each,
      });
    fill(players, names.map(bar));
    fillLog(log, logItems(history, names));
    counter.textContent = `${ply} of ${moves.length}`;
  }

  function setPlaying(wanted) {
    isPlaying = wanted;
    player.textContent = wanted ? "Pause" : "Play";
    if (wanted && slider.valueAsNumber === last) show(0);
  }

  const go = (index) => (setPlaying(false), show(index));
  const share = () => {
    const { ply } = positions[slider.valueAsNumber];
    const who = options.private
      ? "Only the match's own players can open it."
      : "Anyone can open it.";
    linkDialog("Share this position", who, `#/match/${match.match}/${ply}`);
  };
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  const controls = el(
    "div",
    { class: "row controls" },
    button("Back", () => go(slider.valueAsNumber - 1)),
    player,
    button("Next", () => go(slider.valueAsNumber + 1)),
    slider,
    counter,
  );
  node.append(
    el(
      "div",
      { class: "stack" },
      el("header", { class: "heading" }, matchHeading(match.game, options, `Match ${match.match}`)),
      controls,
      el("div", { class: "box" }, board.node),
    ),
    el(
      "aside",
      { class: "stack" },
      el("div", { class: "sign over" }, resultLines(match.result, names, positions[0].seat)),
      el(
        "section",
        { class: "panel stack" },
        players,
        el("div", { class: "row" }, button("Share a link", share)),
      ),
      el("section", { class: "panel log tall" }, el("h2", {}, "Moves"), log),
    ),
  );
  show(positions.findLastIndex((position) => position.ply <= firstPly));
  return () => {
    if (!isPlaying) return;
    show(slider.valueAsNumber + 1);
    if (slider.valueAsNumber === last) setPlaying(false);
  };
}
