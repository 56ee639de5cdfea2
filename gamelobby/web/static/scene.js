// What a live table and a replay both show: the two players, the result, and the log.

import { el, link } from "./dom.js";
import { nameControl } from "./people/name.js";
import { clockFace } from "./play/clocks.js";
import { displayName, gameIcon, gameInfo, resultText, termTags } from "./words.js";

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

// `clock` is a node, for a clock that runs. `ms` serves for one that stands.
export function playerBar({ name, side, isYou, isToMove, note, ms, clock = null }, isPlain = false) {
  const mood = { ready: "good", away: "bad" }[note] ?? "";
  return el(
    "div",
    { class: `player${isToMove ? " to-move" : ""}` },
    el(
      "b",
      {},
      el("span", { class: "arrow", role: "img", "aria-label": "to move", hidden: !isToMove }),
      name === null ? el("span", { class: "faint" }, "Free seat") : isPlain ? el("bdi", {}, name) : nameControl(name),
    ),
    el(
      "span",
      { class: "about" },
      note && el("span", { class: `tag ${mood}` }, note),
      el("span", { class: "faint" }, [isYou && "you", side].filter(Boolean).join(", ")),
    ),
    clock ?? (ms != null && clockFace(ms)),
  );
}

export function resultLines(result, players, seat) {
  const { verdict, why } = resultText(result, players, seat);
  const change = ([before, after], each) =>
    `${displayName(players[each])} ${after} (${after < before ? "" : "+"}${after - before})`;
  return [
    el("span", { class: "verdict" }, el("strong", {}, verdict), why && `, ${why}`),
    result.ratings && el("span", { class: "faint" }, result.ratings.map(change).join(", ")),
  ];
}

// A replay gives `shown`, the number of plies on its board. A variation gives `from`, its first ply.
export function logItems(history, players, { shown = null, from = Infinity } = {}) {
  // The window moves in steps, so that a new line seldom shifts all the others.
  const first = Math.max(0, Math.floor((shown ?? history.length) / LOG_LINES - 1) * LOG_LINES);
  const undone = new Set(history.flatMap(({ undoes }) => undoes ?? []));
  return history.slice(first, first + 3 * LOG_LINES).map(({ ply, seat, move, notices }) => {
    const marks = { undone: undone.has(ply), tried: ply >= from, "taken-back": move === null };
    const classes = [`seat-${seat}`, ...Object.keys(marks).filter((mark) => marks[mark])];
    return el(
      "li",
      {
        class: classes.join(" "),
        "data-number": ply + 1,
        "aria-current": ply + 1 === shown && "step",
      },
      el("bdi", {}, displayName(players[seat])),
      " ",
      el(marks.undone ? "s" : "b", {}, move ?? "took back a move"),
      notices.map(({ text }) => text && el("span", { class: "notice" }, text)),
    );
  });
}
