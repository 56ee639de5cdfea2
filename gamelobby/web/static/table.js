// One table: its seats before a match, the match itself, and what can be done after it.

import { Board, loadModule } from "./board.js";
import { chatPanel, fillLog } from "./chat.js";
import { confirmDialog, inviteDialog } from "./dialogs.js";
import { button, el, fill, link, toast } from "./dom.js";
import { isSlow } from "./home/clock-field.js";
import { act, ask, state } from "./lobby.js";
import { fillIn, isRunning, matches, recall, reconcile } from "./matches.js";
import { chatAlert } from "./play/chat-alert.js";
import { isOnFastClock, isOwnTimeShort, isWorthRechecking, liveClock } from "./play/clocks.js";
import { clearDialogs, dialogClock } from "./play/dialog-clock.js";
import { lastMatchAt, markSeen, setUnfinishedAt, unfinishedAt } from "./play/ends.js";
import { docked, matchParts } from "./play/layout.js";
import { nextButton } from "./play/next-button.js";
import { offerButtons, offerToAnswer, ownOfferText } from "./play/offers.js";
import { rulesDialog } from "./rules/dialog.js";
import { logItems, matchHeading, playerBar, resultLines } from "./scene.js";
import { displayName, gameIcon, gameInfo } from "./words.js";

const CLOCKS_EVERY = 100;
const RECHECK_PAUSE = 2000; // After a refusal.

export function tablePage({ render: renderSoon, every, fail }, number, key, meant) {
  const table = Number(number);
  const heading = el("header", { class: "heading" });
  const players = el("div", { class: "players" });
  const sign = el("div", { class: "sign", role: "status", tabindex: -1 });
  const box = el("div", { class: "box" });
  const actions = el("div", { class: "row actions" });
  const log = el("ol", { class: "lines", tabindex: 0, "aria-label": "Moves" });
  const chat = chatPanel(table);
  const unread = chatAlert(chat.node);
  const drawNext = nextButton(table, renderSoon);
  const tickInDialogs = dialogClock();
  const seals = el("div");
  const dice = el("details", { class: "dice" }, el("summary", {}, "Fair dice"), seals);
  let info = null;
  let module = null;
  let board = null;
  let drawn = {};
  let isSending = false;
  let isLoading = true; // Until then, the page does not know how the table stands.
  let isRechecking = false;
  let stalledAt = null;
  let resigning = null; // The dialog that asks.
  let isClosed = false; // The page, or the table itself.
  let text = {}; // The text board and any picture, for a game that has no board.js.

  const order = (line) => act(`#${table} ${line}`).then((reply) => reply && look());
  const mySeat = () => info.players.indexOf(state.me.name);

  async function load() {
    isLoading = true;
    const wanted = meant ? Number(meant) : unfinishedAt(table);
    try {
      if (key) await ask(`unlock ${table} ${key}`);
      const { match, seat, result } = await look();
      const isPlaying = seat !== undefined && !result;
      if (wanted && match !== wanted && !isPlaying) return goToReplay(wanted);
      meant = null;
      module = await loadModule(info.game);
      if (isClosed) return;
      if (mySeat() < 0) await ask(`watch ${table}`);
      board ??= new Board(module, move);
      await look();
      isLoading = false;
    } catch (refusal) {
      const last = refusal.code === "no_such_table" && (wanted ?? (await lastMatchAt(table)));
      if (!last) throw refusal;
      goToReplay(last);
    }
  }

  function goToReplay(match) {
    setUnfinishedAt(table, null);
    if (node.isConnected) location.replace(`#/match/${match}`);
  }

  // Someone who has not entered is asked for a name, which a replay does not need.
  async function spareTheEntry() {
    const address = location.hash;
    const last = await lastMatchAt(table).catch(() => null);
    if (last && location.hash === address) location.replace(`#/match/${meant ?? last}`);
  }

  async function look() {
    const reply = await ask(`#${table} look`, (looked) => {
      ({ info } = looked);
      const { board: lines, picture, hint, sides, wide, ply = 0, match } = looked;
      const isSame = text.ply === ply && text.match === match && text.hint === hint;
      if (!isSame || text.isAsked) text = { board: lines, picture, hint, sides, wide, ply, match };
      if (looked.result && matches.get(table)?.match !== looked.match) recall(looked);
      reconcile(looked);
    });
    const match = matches.get(table);
    if (match && match.history.length < match.ply) {
      await ask(`moves ${match.match}`, ({ moves }) => fillIn(match, moves));
    }
    renderSoon();
    return reply;
  }

  function move(typed) {
    const match = matches.get(table);
    const { legal, duePly, ply: before } = match;
    const ply = legal.length ? ` ply=${duePly}` : "";
    if (isSending) return; // The board is drawn again only with the answer, so it cannot flicker.
    isSending = legal.includes(typed);
    if (isSending) match.legal = [];
    ask(`move ${typed}${ply} match=${match.match}`)
      // A move that is held, as for the opponent's, has stopped its clock without an event.
      .then(() => (match.isUnsure ||= match.ply === before && match.clock !== null))
      .catch((refusal) => {
        if (refusal.code !== "stale") toast(refusal.message);
        const isOwed = match.isDue && match.duePly === duePly && state.online;
        if (isOwed && refusal.code !== "stale") match.legal = legal;
      })
      .then(() => ((isSending = false), match.revision++, renderSoon()));
    renderSoon();
  }

  function tick() {
    const match = matches.get(table);
    if (!match || isLoading) return;
    players.querySelectorAll(".player").forEach((bar, seat) => {
      const [old, face] = [bar.querySelector(".clock"), clockOf(match, seat)];
      if (old && face && !old.isEqualNode(face)) old.replaceWith(face);
    });
    tickInDialogs(isOwnTimeShort(match) ? () => clockOf(match, match.seat) : null);
    if (isRechecking || !isWorthRechecking(match)) return;
    isRechecking = true;
    look().then(
      () => (isRechecking = false),
      () => setTimeout(() => (isRechecking = false), RECHECK_PAUSE),
    );
  }

  const clockOf = (match, seat) => liveClock(match, seat, stalledAt);

  function render() {
    if (isLoading) return;
    const match = matches.get(table);
    if (match?.result) markSeen(match.match);
    if (match) setUnfinishedAt(table, match.result || match.seat === null ? null : match.match);
    fill(heading, matchHeading(info.game, info.options, `Table ${table}`, info.tournament));
    renderBoard(match);
    renderPlayers(match);
    const [mood, ...content] = match && !match.result ? duringMatch(match) : betweenMatches(match);
    const hadFocus =
      node.contains(document.activeElement) || document.activeElement === document.body;
    const wasOver = sign.matches(".over");
    fill(sign, content).className = `sign ${mood}`;
    if (hadFocus && !document.activeElement.matches("input") && wasOver !== (mood === "over")) {
      // What had the focus is going. Not to Rematch itself, which a late Enter would press.
      (wasOver ? board.node : sign).focus({ preventScroll: true });
    }
    fill(actions, actionsFor(match));
    fillLog(log, match ? logItems(board.retell(match.history), match.players) : []);
    dice.hidden = !fill(seals, diceLines(match, info.commitment)).firstChild;
    chat.render();
    tick();
  }

  function renderBoard(match) {
    if (!match) return fill(box, beforeTheMatch(info.game));
    if (match.match !== drawn.match?.match) board = new Board(module, move);
    const isStale = !board.module && (text.ply !== match.ply || text.match !== match.match);
    if (isStale && !text.isAsked) {
      text.isAsked = true;
      look().catch(() => {});
    }
    if (
      isStale ||
      (match === drawn.match &&
        match.revision === drawn.revision &&
        (board.module || text === drawn.text))
    )
      return;
    drawn = { match, revision: match.revision, text };
    if (board.node.parentNode !== box) box.replaceChildren(board.node);
    const { view, seat, players: names, options, legal, history, deadline } = match;
    const now = { isLive: !match.result && state.online, isOver: Boolean(match.result), ...text };
    board.show({ view, seat, players: names, options, legal, history, deadline, ...now });
    if (module && !board.module && text.ply !== match.ply) renderSoon();
  }

  function renderPlayers(match) {
    const isLive = match && !match.result;
    const noteOn = (seat) => {
      if (!isLive) return info.ready[seat] && !info.players[seat].startsWith("house:") && "ready";
      if (match.away[seat] === "holiday") return "on holiday";
      return match.away[seat] && !isSlow(match.options.clock) && "away";
    };
    // A seat that was left after the match still shows who played there.
    const names = info.players.map((name, seat) =>
      isLive || (!name && isClosed) ? match.players[seat] : name,
    );
    const bars = names.map((name, seat) => {
      const hasPlayed = match?.players[seat] === name;
      return playerBar({
        name,
        side: hasPlayed && (board.module ? board.side(match.view, seat) : (text.picture ?? text).sides?.[seat]),
        isYou: name === state.me.name,
        isToMove: isLive && match.toMove.includes(seat) && !state.isStalled,
        note: noteOn(seat),
        clock: hasPlayed ? clockOf(match, seat) : null,
      });
    });
    fill(players, bars).classList.toggle("timed", Boolean(match && isOnFastClock(match)));
  }

  function duringMatch(match) {
    const { seat, players: names, legal, toMove, away } = match;
    const words = (main, detail) => el("span", {}, main, detail && el("small", {}, detail));
    if (state.isStalled || !state.online) {
      const isAtRisk = seat !== null && match.clock !== null;
      return ["stalled", words("Waiting for the server", isAtRisk && "Your clock may be running.")];
    }
    const offer = offerToAnswer(match, order);
    if (offer) return ["asking", offer];
    if (seat !== null && away[1 - seat] === "overdue") {
      return [
        "asking",
        words(`${displayName(names[1 - seat])} has stayed away.`),
        button("Claim the win", () => order("claim")),
      ];
    }
    const stands = (each) => match.clock && away[each] && !match.isUnsure && !isRunning(match, each);
    if (legal.length) {
      const paused = stands(seat) && "Your clock stands during your holiday.";
      return ["yours", words(el("strong", {}, "Your move"), ownOfferText(match) || paused)];
    }
    const movers = toMove.filter((each) => each !== seat);
    if (!movers.length) return ["", isSending ? "Your move is on its way" : "Waiting for the server"];
    const waiting = `Waiting for ${movers.map((each) => displayName(names[each])).join(" and ")}`;
    const paused = movers.every(stands) && "Their clock stands until they are back.";
    return ["", words(waiting, ownOfferText(match) || paused), drawNext(match)];
  }

  function betweenMatches(match) {
    const seat = mySeat();
    const result = match && resultLines(match.result, match.players, match.seat);
    const say = (news, ...controls) => [
      match ? "over" : "",
      (result || news) && el("span", { class: "words" }, result, news && el("span", {}, news)),
      el("span", { class: "row" }, controls, match && drawNext(match)),
    ];
    if (info.tournament) return say(null, link(`tournament/${info.tournament}`, "Standings"));
    if (isClosed) return say(null, link("", "Back to the room"));
    if (seat < 0) {
      const sit = () => act(`sit ${table}`).then((reply) => reply && look());
      return say(
        !match && "No match has started yet.",
        info.players.includes(null) && button("Take the free seat", sit, { class: "primary" }),
      );
    }
    const other = info.players[1 - seat];
    const invite = other === null && button("Invite a friend", () => inviteDialog(table));
    if (info.ready[seat]) {
      const waiting = `Waiting for ${other === null ? "an opponent" : displayName(other)}`;
      return say(
        waiting,
        invite,
        button("Not ready", () => order("unready")),
      );
    }
    const isRematch = match?.seat != null && other === match.players[1 - match.seat];
    const isAsked = info.ready[1 - seat] && !other.startsWith("house:");
    const hasLeft = match?.seat != null && other === null;
    const news = isAsked
      ? el("b", {}, `${displayName(other)} ${isRematch ? "wants a rematch" : "is ready"}.`)
      : hasLeft && `${displayName(match.players[1 - match.seat])} has left.`;
    const ready = () => order(`ready salt=${salt()}`);
    return say(
      news,
      button(isRematch ? "Rematch" : "I am ready", ready, { class: "primary" }),
      invite,
    );
  }

  function actionsFor(match) {
    const rules = button("Rules", () => rulesDialog(info.game));
    if (match && !match.result && match.seat !== null) {
      const resign = () => {
        resigning = confirmDialog("Give up this match?", "Resign", () => order("resign"));
        resigning.classList.add("stays");
      };
      const undo = match.canUndo && button("Undo", () => order("undo"), { "data-repeats": true });
      return [undo, rules, offerButtons(match, order), button("Resign", resign)];
    }
    const leave = async () => (await act(`#${table} stand`)) && (location.hash = "#/");
    return [
      rules,
      match?.result && el("a", { class: "button", href: `#/match/${match.match}` }, "Replay"),
      mySeat() >= 0 && !isClosed && button("Leave", leave),
    ];
  }

  function hear(event) {
    const match = matches.get(table);
    stalledAt = state.isStalled ? (stalledAt ?? performance.now()) : null;
    // Events that a stall has held up tell of the clocks as they were.
    if (state.isStalled && match) match.isUnsure = true;
    if (event.type === "wished") look().catch(() => {});
    if (event.table !== table) return;
    if (event.type === "moved" && event.picture) {
      const { picture, ply, match } = event;
      text = { picture,  hint: picture.hint || undefined, ply: ply + 1, match };
    }
    if (event.type === "chat") unread.hear(event);
    if (event.type === "start" && event.seat !== null && event.ply === 0) clearDialogs();
    if (event.type === "over") resigning?.close();
    if (event.type === "table_closed") isClosed = true;
    if (event.type === "table_closed" && (isLoading || !match?.result)) {
      const onward = (last) =>
        last ? goToReplay(last) : node.isConnected && fail(new Error("This table has closed."));
      lastMatchAt(table).then(onward, () => onward(null));
    } else if (["start", "over", "seating"].includes(event.type)) look().catch(() => {});
  }

  every(CLOCKS_EVERY, tick);
  if (!state.me) spareTheEntry();
  const status = docked(el("div", { class: "status" }, unread.quote, sign, unread.opener));
  const moves = el("section", { class: "panel log" }, el("h2", {}, "Moves"), log);
  const side = [actions, moves, chat.node, dice];
  const node = el("div", { class: "match" }, matchParts({ heading, players, status, box, side }));
  return {
    node,
    title: `Table ${table}`,
    load,
    render,
    hear,
    close() {
      isClosed = true;
      unread.close();
      if (!info || info.players.includes(state.me?.name)) return;
      matches.delete(table);
      ask(`unwatch ${table}`).catch(() => {});
    },
  };
}

function beforeTheMatch(game) {
  const start = el("p", { class: "faint" }, "The match starts when both players are ready.");
  return el("div", { class: "before" }, gameIcon(game), el("p", {}, gameInfo(game).summary), start);
}

// What `gamelobby verify` can later be held to.
function diceLines(match, next) {
  const { commitment, salts, result } = match ?? {};
  const facts = {
    "Sealed as": commitment,
    Salts: salts?.filter(Boolean).join(", "),
    Seed: result?.seed,
    "The next match is sealed as": (!match || result) && next,
  };
  return Object.entries(facts).map(([label, value]) => value && el("p", {}, `${label}: ${value}`));
}

// Chance of this browser's own, which the server cannot have known when it sealed the dice.
function salt() {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
}
