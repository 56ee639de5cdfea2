// What a live table and a replay both show: the two players, the result, and the log.

import { el, link } from "./dom.js";
import { clockText, displayName, gameIcon, gameInfo, resultText, termTags } from "./words.js";

const LOG_LINES = 150;

export function matchHeading(game, options, label, tournament) {
  return [
    gameIcon(game),
    el("h1", {}, gameInfo(game).title),
    el("span", { class: "faint" }, label),
    tournament && link(`tournament/${tournament}`, `Tournament ${tournament}`),
    termTags(game, options),
  ];
}

export function playerBar({ name, side, isYou, isToMove, note, ms }) {
  return el(
    "div",
    { class: `player${isToMove ? " to-move" : ""}` },
    el("span", { class: "arrow", role: "img", "aria-label": "to move", hidden: !isToMove }),
    el("b", {}, el("bdi", {}, name === null ? "Free seat" : displayName(name))),
    el("span", { class: "faint" }, [isYou && "you", side].filter(Boolean).join(", ")),
    note && el("span", { class: `tag ${note === "ready" ? "good" : "bad"}` }, note),
    ms != null &&
      el("span", { class: `clock${ms < 10_000 ? " low" : ""}`, role: "timer" }, clockText(ms)),
  );
}

export function resultLines(result, players, seat) {
  const { verdict, why } = resultText(result, players, seat);
  const change = ([before, after], each) =>
    `${players[each]} ${after} (${after < before ? "" : "+"}${after - before})`;
  return [
    el("span", { class: "verdict" }, el("strong", {}, verdict), why && `, ${why}`),
    result.ratings && el("span", { class: "faint" }, result.ratings.map(change).join(", ")),
  ];
}

export function logItems(history, players) {
  // The window moves in steps, so that a new line seldom shifts all the others.
  const first = Math.max(0, Math.floor(history.length / LOG_LINES - 1) * LOG_LINES);
  return history.slice(first).map(({ seat, move, notices }) =>
    el(
      "li",
      {},
      el("b", {}, el("bdi", {}, displayName(players[seat]))),
      ` ${move ?? "took back a move"}`,
      notices.map(({ text }) => text && el("span", { class: "notice" }, text)),
    ),
  );
}
