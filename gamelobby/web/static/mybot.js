// Watching one's own bot through its eyes. It asks over HTTP, so it is never seated in the bot's place.

import { BotHistory } from "./account/bot-history.js";
import { setWatchedToken, watchedToken } from "./account/watched-bot.js";
import { Board, loadModule } from "./board.js";
import { button, el, field, fill, form, link } from "./dom.js";
import { api, state } from "./lobby.js";
import { matchHeading, playerBar } from "./scene.js";

const LOOK_EVERY = 500;

export function myBotPage({ every }) {
  const node = el("div", { class: "stack my-bot" });
  const status = el("p", { class: "faint", role: "status" });
  const problem = el("p", { class: "problem", role: "alert" });
  const heading = el("header", { class: "heading" });
  const players = el("div", { class: "players" });
  const box = el("div", { class: "box", hidden: true });
  let results = null;
  let shown = {};

  async function look() {
    const token = watchedToken();
    if (!token) return results && askForToken("That token has lapsed.");
    try {
      const { name, tables } = await api("me", token);
      if (token !== watchedToken()) return;
      if (!results) watch(name, token);
      const looked = tables
        .filter((each) => each.match)
        .sort((a, b) => !a.result - !b.result || a.match - b.match)
        .at(-1);
      const isLive = looked && !looked.result;
      fill(status, isLive ? "You see what it sees." : "It is in no match just now.");
      if (looked) await show(looked);
      else box.hidden = true;
      await results?.refresh(`${looked?.match} ${isLive}`);
    } catch (refusal) {
      if (!refusal.code) throw refusal;
      if (["bad_credentials", "banned"].includes(refusal.code)) askForToken(refusal.message);
      else fill(results ? status : problem, refusal.message);
    }
  }

  function watch(name, token) {
    results = new BotHistory(name, token);
    input.value = "";
    const title = el("div", {}, el("h1", {}, el("bdi", {}, name)), status);
    const stop = button("Stop watching", () => askForToken(""));
    node.replaceChildren(
      el("header", {}, title, stop),
      el(
        "div",
        { class: "columns" },
        results.latest,
        el("div", { class: "stack bot-board" }, heading, players, box),
        results.lists,
      ),
    );
  }

  function askForToken(why) {
    setWatchedToken(null);
    [results, shown, box.hidden] = [null, {}, true];
    fill(problem, why);
    if (!ask.isConnected) node.replaceChildren(ask);
  }

  async function show({
    info,
    match,
    view,
    seat,
    players: names,
    board: text,
    picture,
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
      const still = { legal: [], history: [], picture, deadline: null, isLive: false, isOver };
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
  const begin = (token) => (setWatchedToken(encodeURIComponent(token)), look());
  const ask = form(
    // The token may be pasted with the variable's name, as a terminal shows it.
    (given) => begin(given.token.trim().replace(/^GAMELOBBY_TOKEN=/, "")),
    { class: "panel stack" },
    el("h1", {}, "Watch your bot"),
    el("p", { class: "faint" }, "See its matches, its cards and its results. It plays on meanwhile."),
    field("Its token", input),
    problem,
    el("button", { class: "primary" }, "Watch"),
    state.me?.registered && [
      button("It plays under my own name", () => begin(state.me.token)),
      link("account/bots", "Make a bot, or a token"),
    ],
  );
  if (!watchedToken()) askForToken("");
  else node.append(status, problem);
  return { node, title: "Your bot", isPublic: true, load: look };
}
