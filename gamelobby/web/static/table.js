// One table: its seats before a match, the match itself, and what can be done after it.

import { Board, loadModule } from "./board.js";
import { chatPanel, fillLog } from "./chat.js";
import { confirmDialog, inviteDialog } from "./dialogs.js";
import { button, el, fill, link, toast } from "./dom.js";
import { act, ask, state } from "./lobby.js";
import { fillIn, matches, recall, timeLeft } from "./matches.js";
import { rulesDialog } from "./rules/dialog.js";
import { logItems, matchHeading, playerBar, resultLines } from "./scene.js";
import { displayName, gameIcon, gameInfo } from "./words.js";

const CLOCKS_EVERY = 100;
const OFFERS = { draw: "offers a draw", takeback: "asks to take back a move" };

export function tablePage({ render: renderSoon, every, fail }, number, key, meant) {
  const table = Number(number);
  const heading = el("header", { class: "heading" });
  const players = el("div", { class: "players" });
  const sign = el("div", { class: "sign", role: "status", tabindex: -1 });
  const clocks = el("div", { class: "phone-clocks", "aria-hidden": true });
  const box = el("div", { class: "box" });
  const actions = el("div", { class: "row" });
  const log = el("ol", { class: "lines", tabindex: 0, "aria-label": "Moves" });
  const chat = chatPanel(table);
  const seals = el("div");
  const dice = el("details", { class: "dice" }, el("summary", {}, "Fair dice"), seals);
  let info = null;
  let module = null;
  let board = null;
  let drawn = {};
  let isSending = false;
  let isClosed = false; // The page, or the table itself.
  let text = {}; // The text board, for a game that is not drawn.

  const order = (line) => act(`#${table} ${line}`).then((reply) => reply && look());
  const mySeat = () => info.players.indexOf(state.me.name);

  async function load() {
    try {
      if (key) await ask(`unlock ${table} ${key}`);
      await look();
    } catch (refusal) {
      if (refusal.code !== "no_such_table" || !meant) throw refusal;
    }
    if (meant && text.match !== Number(meant)) return location.replace(`#/match/${meant}`);
    module = await loadModule(info.game);
    if (isClosed) return;
    if (mySeat() < 0) await ask(`watch ${table}`);
    board ??= new Board(module, move);
    await look();
  }

  async function look() {
    const reply = await ask(`#${table} look`, (looked) => {
      ({ info } = looked);
      const { board: picture, hint, sides, ply = 0, match } = looked;
      text = { board: picture, hint, sides, ply, match };
      if (looked.result && matches.get(table)?.match !== looked.match) recall(looked);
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
    const { legal, duePly } = match;
    const ply = legal.length ? ` ply=${duePly}` : "";
    if (isSending) return; // The board is drawn again only with the answer, so it cannot flicker.
    isSending = legal.includes(typed);
    if (isSending) match.legal = [];
    ask(`move ${typed}${ply} match=${match.match}`)
      .catch((refusal) => {
        if (refusal.code !== "stale") toast(refusal.message);
        if (refusal.code === "illegal") match.legal = legal;
      })
      .then(() => ((isSending = false), match.revision++, renderSoon()));
    renderSoon();
  }

  function render() {
    if (!info || !board) return;
    const match = matches.get(table);
    fill(heading, matchHeading(info.game, info.options, `Table ${table}`, info.tournament));
    renderBoard(match);
    renderPlayers();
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
    fillLog(log, match ? logItems(match.history, match.players) : []);
    dice.hidden = !fill(seals, diceLines(match, info.commitment)).firstChild;
    chat.render();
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

  function renderPlayers() {
    const match = matches.get(table);
    if (!info || !board) return;
    const isLive = match && !match.result;
    const bars = (isLive ? match.players : info.players).map((name, seat) => {
      const hasPlayed = match?.players[seat] === name;
      return playerBar({
        name,
        side: hasPlayed && (board.module ? board.side(match.view, seat) : text.sides?.[seat]),
        isYou: name === state.me.name,
        isToMove: isLive && match.toMove.includes(seat),
        note: isLive ? match.away[seat] && "away" : info.ready[seat] && "ready",
        ms: hasPlayed ? timeLeft(match, seat) : null,
      });
    });
    fill(players, bars);
    fill(clocks, isLive && match.clock && bars.map((bar) => bar.cloneNode(true)));
  }

  function duringMatch({ seat, players: names, legal, toMove, offer, away }) {
    const other = displayName(names[1 - seat] ?? "");
    if (seat !== null && offer && offer.seat !== seat) {
      const answers = [
        button("Accept", () => order("accept")),
        button("Decline", () => order("decline")),
      ];
      return ["asking", el("span", {}, `${other} ${OFFERS[offer.kind]}.`), answers];
    }
    if (seat !== null && away[1 - seat] === "overdue") {
      return [
        "asking",
        el("span", {}, `${other} has stayed away.`),
        button("Claim the win", () => order("claim")),
      ];
    }
    if (!state.online) return ["", "Waiting for the server"];
    if (legal.length) return ["yours", el("strong", {}, "Your move")];
    const movers = toMove.filter((each) => each !== seat).map((each) => displayName(names[each]));
    return ["", movers.length ? `Waiting for ${movers.join(" and ")}` : "Your move is on its way"];
  }

  function betweenMatches(match) {
    const seat = mySeat();
    const result = match && resultLines(match.result, match.players, match.seat);
    const mood = match ? "over" : "";
    if (info.tournament) return [mood, result, link(`tournament/${info.tournament}`, "Standings")];
    if (isClosed) return [mood, result, link("", "Back to the room")];
    if (seat < 0) {
      const sit = () => act(`sit ${table}`).then((reply) => reply && look());
      const waiting = !match && el("span", {}, "No match has started yet.");
      return [
        mood,
        result,
        waiting,
        info.players.includes(null) && button("Take the free seat", sit, { class: "primary" }),
      ];
    }
    const other = info.players[1 - seat];
    const invite = other === null && button("Invite a friend", () => inviteDialog(table));
    if (info.ready[seat]) {
      const waiting = `Waiting for ${other === null ? "an opponent" : displayName(other)}`;
      return [
        mood,
        result,
        el("span", {}, waiting),
        invite,
        button("Not ready", () => order("unready")),
      ];
    }
    const ready = () => order(`ready salt=${salt()}`);
    return [
      mood,
      result,
      button(match && other ? "Rematch" : "I am ready", ready, { class: "primary" }),
      invite,
    ];
  }

  function actionsFor(match) {
    const rules = button("Rules", () => rulesDialog(info.game));
    if (match && !match.result && match.seat !== null) {
      const { has_dice: hasDice, has_secrets: hasSecrets } = gameInfo(info.game);
      const isOpenBook = hasDice === false && hasSecrets === false;
      const canTakeBack = isOpenBook && !(info.options.rated || info.tournament);
      const offer = (verb) =>
        order(verb).then(() => match.offer && toast("Your opponent is asked."));
      return [
        rules,
        button("Offer a draw", () => offer("draw")),
        canTakeBack && button("Take back", () => offer("takeback")),
        button("Resign", () =>
          confirmDialog("Give up this match?", "Resign", () => order("resign")),
        ),
      ];
    }
    const leave = async () => (await act(`#${table} stand`)) && (location.hash = "#/");
    return [
      rules,
      match?.result && el("a", { class: "button", href: `#/match/${match.match}` }, "Replay"),
      mySeat() >= 0 && button("Leave", leave),
    ];
  }

  every(CLOCKS_EVERY, () => matches.get(table)?.clock && renderPlayers());
  const moves = el("section", { class: "panel log" }, el("h2", {}, "Moves"), log);
  const node = el(
    "div",
    { class: "columns" },
    el("div", { class: "stack" }, heading, el("div", { class: "stack status" }, sign, clocks), box),
    el(
      "aside",
      { class: "stack" },
      el("section", { class: "panel stack" }, players, actions, dice),
      moves,
      chat.node,
    ),
  );
  return {
    node,
    title: `Table ${table}`,
    load,
    render,
    hear(event) {
      if (event.type === "wished") look().catch(() => {});
      if (event.table !== table) return;
      if (event.type === "table_closed") isClosed = true;
      if (isClosed && !matches.get(table)?.result) fail(new Error("This table has closed."));
      else if (["start", "over", "seating"].includes(event.type)) look().catch(() => {});
      if (event.status === "declined" && event.seat !== matches.get(table)?.seat)
        toast("The offer was declined.");
    },
    close() {
      isClosed = true;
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
