// A finished match, with a slider over its positions.

import { Board, loadModule } from "./board.js";
import { fillLog } from "./chat.js";
import { linkDialog } from "./dialogs.js";
import { button, el, fill, toast } from "./dom.js";
import { api, state } from "./lobby.js";
import { markSeen } from "./play/ends.js";
import { docked, matchParts } from "./play/layout.js";
import { logItems, matchHeading, playerBar, resultLines } from "./scene.js";
import { downloadDialog } from "./study/download.js";
import { Steps } from "./study/steps.js";
import { Trial } from "./study/trial.js";
import { gameInfo } from "./words.js";

const STEP_EVERY = 700;

// A `companion` is one more panel: {node, open(match, goTo), show(ply)}.
export function replayPage({ every, render }, number, ply, companion) {
  const node = el("div", { class: "match replay" });
  let steps = null;
  const press = (event) => steps?.node.isConnected && steps.press(event);
  every(STEP_EVERY, () => steps?.tick());

  async function load() {
    if (steps) return;
    const match = await api(`matches/${number}`);
    if (!match.result) return node.isConnected && location.replace(`#/table/${match.table}`);
    const { positions } = await api(`matches/${number}/positions`);
    if (!positions.length) throw new Error("This match has no position to show.");
    const module = await loadModule(match.game);
    if (steps || !node.isConnected) return;
    steps = build(node, match, positions, module, Number(ply ?? Infinity), companion);
    addEventListener("keydown", press);
    markSeen(match.match);
    render();
  }

  const close = () => removeEventListener("keydown", press);
  return { node, title: `Match ${number}`, load, close, isPublic: true };
}

function build(node, match, positions, module, firstPly, companion) {
  const { players: names, options, moves } = match;
  const { seat } = positions[0];
  const last = positions.length - 1;
  const board = new Board(module);
  const players = el("div", { class: "players" });
  const sign = el("div", { role: "status" });
  const box = el("div", { class: "box" });
  const log = el("ol", { class: "lines", tabindex: 0, "aria-label": "Moves", onclick: pick });
  const steps = new Steps(last, show);
  const controls = docked(el("div", {}, steps.node));
  const say = (mood, ...content) => (fill(sign, content).className = `sign ${mood}`);
  const indexOf = (ply) => positions.findLastIndex((position) => position.ply <= ply);
  let trial = null;

  function showAround(shown, view, toMove) {
    if (shown.node.parentNode !== box) box.replaceChildren(shown.node);
    const bar = (name, each) =>
      playerBar({
        name,
        side: shown.side(view, each),
        isYou: each === seat,
        isToMove: each === toMove,
      });
    fill(players, names.map(bar));
  }

  function show(index) {
    const { ply, view, board: text, picture } = positions[index];
    const still = { legal: [], deadline: null, isLive: false, isOver: index === last };
    const history = moves.slice(0, ply);
    board.show({ view, seat, players: names, options, history, board: text, picture, ...still });
    showAround(board, view, moves[ply]?.seat);
    say("over", el("span", { class: "words" }, resultLines(match.result, names, seat)));
    fill(log, logItems(board.retell(moves), names, { shown: ply }));
    const current = log.querySelector("[aria-current]");
    log.scrollTop = current ? current.offsetTop - (log.clientHeight - current.offsetHeight) / 2 : 0;
    companion?.show(ply);
    return `${ply} of ${moves.length}`;
  }

  function pick({ target }) {
    const { number } = target.closest("li")?.dataset ?? {};
    // Of two moves made at once, the first has no position of its own.
    if (number && !trial) steps.go(positions.findIndex(({ ply }) => ply >= Number(number)));
  }

  async function tryOthers() {
    // Where the rules have ended the match, the last move is the first that could be another.
    const isEnded = steps.index === last && match.result.reason === "rules";
    steps.go(isEnded ? last - 1 : steps.index);
    const from = positions[steps.index].ply;
    const showTried = (shown, view, history, toMove) => {
      showAround(shown, view, toMove);
      fillLog(log, logItems(shown.retell(history), names, { from }));
      log.scrollTop = log.scrollHeight;
    };
    const wanted = new Trial({ match, module, show: showTried, say, leave }, from);
    try {
      await wanted.begin();
    } catch (refusal) {
      return toast(refusal.message);
    }
    steps.go(indexOf(from));
    setTrial(wanted);
    trial.show();
    scrollTo(0, 0);
  }

  function leave() {
    setTrial(null);
    steps.go(steps.index);
  }

  function setTrial(wanted) {
    trial?.end();
    trial = wanted;
    controls.replaceChildren((trial ?? steps).node);
    trier.hidden = trial !== null;
    node.classList.toggle("replay", trial === null);
    controls.querySelector(".primary").focus({ preventScroll: true });
  }

  const share = () => {
    const isClub = state.server.join_password || !state.server.guests;
    let who = isClub ? "Anyone who can log in here can open it." : "Anyone can open it.";
    if (options.private) who = "Only the match's own players can open it.";
    linkDialog("Share this position", who, `#/match/${match.match}/${positions[steps.index].ply}`);
  };
  const trier = button("Try other moves", tryOthers, { class: "wide" });
  const actions = el(
    "div",
    { class: "row actions" },
    !gameInfo(match.game).has_secrets && trier,
    button("Share a link", share),
    button("Download", () => downloadDialog(match, seat !== null)),
  );
  const heading = matchHeading(match.game, options, `Match ${match.match}`);
  node.append(
    ...matchParts({
      ...{ players, box, heading: el("header", { class: "heading" }, heading) },
      status: el("div", { class: "status" }, sign),
      side: [
        controls,
        actions,
        companion?.node,
        el("section", { class: "panel log" }, el("h2", {}, "Moves"), log),
      ],
    }),
  );
  companion?.open(match, (ply) => trial || steps.go(indexOf(ply)));
  steps.go(indexOf(firstPly));
  return steps;
}
