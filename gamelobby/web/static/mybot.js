// Watching one's own bot through its eyes. It asks over HTTP, since a login would displace it.

import { Board, loadModule } from "./board.js";
import { el, field, fill, form } from "./dom.js";
import { api } from "./lobby.js";
import { matchHeading, playerBar, resultLines } from "./scene.js";

const LOOK_EVERY = 500;

export function myBotPage({ every }) {
  const status = el("p", { class: "faint", role: "status" });
  const heading = el("header", { class: "heading" });
  const players = el("div", { class: "players" });
  const box = el("div", { class: "box", hidden: true });
  let token = null;
  let shown = {};

  async function look() {
    if (!token) return;
    try {
      const { name, tables } = await api("me", token);
      const looked = tables
        .filter((each) => each.match)
        .sort((a, b) => a.match - b.match)
        .at(-1);
      const result = looked?.result && resultLines(looked.result, looked.players, null);
      fill(
        status,
        looked ? `Through the eyes of ${name}. ` : `${name} is in no match just now.`,
        result?.[0],
        result?.[1] && [": ", result[1]],
      );
      if (looked) await show(looked);
    } catch (refusal) {
      fill(status, refusal.message);
      if (refusal.code === "offline") return;
      [token, shown, box.hidden] = [null, {}, true];
      for (const part of [heading, players]) fill(part);
    }
  }

  async function show({
    info,
    match,
    view,
    seat,
    players: names,
    board: text,
    ply,
    to_move,
    clock_ms,
    result,
  }) {
    const isOver = Boolean(result);
    const board = match === shown.match ? shown.board : new Board(await loadModule(info.game));
    if (board !== shown.board) box.replaceChildren(board.node);
    box.hidden = false;
    if (board !== shown.board || ply !== shown.ply || isOver !== shown.isOver) {
      const still = { legal: [], history: [], deadline: null, isLive: false, isOver };
      board.show({ view, seat, players: names, options: info.options, board: text, ...still });
    }
    shown = { match, board, ply, isOver };
    fill(heading, matchHeading(info.game, info.options, `Match ${match}`, info.tournament));
    const bar = (name, each) =>
      playerBar({
        name,
        side: board.side(view, each),
        isToMove: to_move?.includes(each),
        ms: clock_ms?.[each],
      });
    fill(players, names.map(bar));
  }

  every(LOOK_EVERY, look);
  const input = el("input", {
    name: "token",
    type: "password",
    required: true,
    autocomplete: "off",
  });
  const ask = form(
    (given) => ((token = encodeURIComponent(given.token.trim())), look()),
    { class: "panel stack" },
    el("h2", {}, "Watch your bot"),
    el("p", { class: "faint" }, "See its matches, and its cards, while it stays connected."),
    field("Its token", input),
    el("button", { class: "primary" }, "Watch"),
    status,
    players,
  );
  const node = el(
    "div",
    { class: "columns" },
    el("aside", { class: "stack first" }, ask),
    el("div", { class: "stack" }, heading, box),
  );
  return { node, title: "Your bot", isPublic: true };
}
