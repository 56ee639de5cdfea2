// @ts-check
// A tournament in a few words: its name, how far it has come, and its card in a list.

import { el } from "../dom.js";
import { gameIcon, gameInfo, termTags } from "../words.js";

/** @import { Format, TournamentInfo } from "./types.js" */

/** @type {Record<Format, string>} */
export const FORMATS = {
  "round-robin": "Round robin",
  swiss: "Swiss",
  knockout: "Knockout",
  ladder: "Ladder",
};
const STATUSES = {
  open: "Open for entry",
  running: "Running",
  paused: "Paused",
  finished: "Finished",
  stopped: "Stopped",
};

/** @param {TournamentInfo} info */
export const isOver = ({ status }) => status === "finished" || status === "stopped";

/** @param {TournamentInfo} info */
export const takesEntries = (info) =>
  info.status === "open" || (info.format === "ladder" && !isOver(info));

/** @param {TournamentInfo} info */
export const tournamentName = (info) => info.name || plainName(info);

/** @param {TournamentInfo} info */
function plainName({ tournament, format, game }) {
  return `${gameInfo(game).title}: ${FORMATS[format] ?? format} ${tournament}`;
}

/**
 * The server's list of zones may be newer than the browser's.
 * @param {string} timeZone
 */
export function isKnownZone(timeZone) {
  try {
    return Boolean(new Intl.DateTimeFormat([], { timeZone }));
  } catch {
    return false;
  }
}

/**
 * A day and an hour, in the reader's time zone or else in the one that is given and named.
 * @param {number} ms
 * @param {string} [timeZone]
 */
export function momentText(ms, timeZone) {
  const date = new Date(ms);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  const day = /** @type {const} */ ({ weekday: "short", day: "numeric", month: "short", year });
  const shown = timeZone && (isKnownZone(timeZone) ? timeZone : "UTC");
  const zone = shown && /** @type {const} */ ({ timeZone: shown, timeZoneName: "short" });
  return date.toLocaleString([], { ...day, ...zone, hour: "numeric", minute: "2-digit" });
}

/** @param {TournamentInfo} info */
function progress(info) {
  const { format, entrants, round, rounds, fixtures, decided, starts_ms: starts } = info;
  const hasRounds = fixtures > 0 && (format === "swiss" || format === "knockout");
  const outOf = format === "ladder" ? "" : ` of ${fixtures}`;
  const facts = [
    info.name && plainName(info),
    info.hosted && "hosted",
    `${entrants} ${info.entry ? "enrolled" : "entered"}`,
    info.book ? `a book of ${info.book}` : info.openings && `${info.openings}-ply openings`,
    hasRounds && `round ${round} of ${rounds}`,
    fixtures > 0 &&
      `${decided}${outOf} ${(outOf ? fixtures : decided) === 1 ? "match" : "matches"}`,
    info.status === "open" && starts && `starts ${momentText(starts)}`,
    info.status === "open" && info.weekly && "weekly",
  ];
  return facts.filter(Boolean).join(" · ");
}

/** @param {TournamentInfo} info */
function statusTag({ status, entry }) {
  const text = status === "open" && entry ? "Not started" : STATUSES[status];
  const mood = { open: "good", running: "good", paused: "bad", finished: "", stopped: "" }[status];
  return el("span", { class: `tag ${mood}` }, text);
}

/**
 * What goes into a `.summary`.
 * @param {TournamentInfo} info
 * @param {string} tag That of the name, such as "h1".
 * @returns {Element[]}
 */
export function summary(info, tag) {
  return [
    gameIcon(info.game),
    el(tag, { class: "title" }, el("bdi", {}, tournamentName(info))),
    el(
      "span",
      { class: "facts" },
      statusTag(info),
      termTags(info.game, info.options),
      el("span", { class: "faint" }, progress(info)),
    ),
  ];
}

/**
 * @param {TournamentInfo} info
 * @param {string} path Where the card leads.
 * @returns {HTMLElement}
 */
export function tournamentCard(info, path) {
  const attributes = { class: "panel summary", href: `#/${path}`, "data-key": path };
  return el("a", attributes, summary(info, "b"));
}
