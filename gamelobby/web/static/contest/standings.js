// @ts-check
// A tournament's standings, with every number that decides them and a sentence on how they do.

import { el } from "../dom.js";
import { state } from "../lobby.js";
import { nameControl } from "../people/name.js";
import { points } from "../words.js";
import { isRated, ratingScale, withMarks } from "./ladder.js";

/** @import { Format, Standing, Standings, TournamentInfo } from "./types.js" */
/**
 * @typedef {object} Column
 * @property {string} heading
 * @property {(row: Standing, info: TournamentInfo) => string} text
 * @property {{axis: () => Node, bar: (row: Standing) => Node}} [scale] Draws its cells.
 * @property {boolean} [isRare] Whether it is left out while it is empty for everyone.
 */

const ROWS_IN_A_COLUMN = 20;
const COLUMN_REM = 36;

/** @type {(heading: string, key: string) => Column} */
const tieBreak = (heading, key) => ({ heading, text: (row) => points(row.tie_breaks[key]) });
/** @type {Column} */
const POINTS = { heading: "Points", text: (row) => points(row.points) };
/** @type {Column[]} */
const RECORD = [
  { heading: "W-D-L", text: ({ wins, draws, losses }) => `${wins}-${draws}-${losses}` },
  { heading: "Byes", text: (row, info) => counted(Math.ceil(row.byes / info.games)), isRare: true },
  { heading: "Forfeits", text: (row) => counted(row.forfeits), isRare: true },
];
const SONNEBORN_BERGER = tieBreak("S-B", "sonneborn_berger");
const WEIGHED = "S-B (each opponent's points, times what you scored against them)";

/**
 * A format's first column is the one that counts first.
 * @type {Record<Format, {columns: Column[], rule: string}>}
 */
const RANKINGS = {
  "round-robin": {
    columns: [POINTS, ...RECORD, tieBreak("H2H", "head_to_head"), SONNEBORN_BERGER],
    rule: `Ties go by H2H (points among those who are tied), then ${WEIGHED}, then wins.`,
  },
  swiss: {
    columns: [POINTS, ...RECORD, tieBreak("Buchholz", "buchholz"), SONNEBORN_BERGER],
    rule: `Ties go by Buchholz (the sum of the opponents' points), then ${WEIGHED}, then wins.`,
  },
  knockout: {
    columns: [{ heading: "Reached", text: roundReached }, ...RECORD],
    rule: "Entrants rank by the round that they have reached.",
  },
  ladder: {
    columns: [
      { heading: "Score", text: ladderScore },
      tieBreak("Rating", "rating"),
      { heading: "Margin", text: (row) => `±${2 * row.tie_breaks.deviation}` },
      ...RECORD,
    ],
    rule: "The score is the ladder's own rating less its margin, which shrinks with each match.",
  },
};

/**
 * @param {Standings} reply
 * @returns {{columns: Column[], rule: string}}
 */
function hostedLadder(reply) {
  /** @type {Column["text"]} */
  const range = (row) => (isRated(row) ? `${row.tie_breaks.low} to ${row.tie_breaks.high}` : "");
  /** @type {(column: Column) => Column} */
  const ofEntrants = (column) => ({
    ...column,
    text: (row, info) => (row.isMark ? "" : column.text(row, info)),
  });
  const dashes = reply.marks?.length ? " The dashed lines are the baselines." : "";
  return {
    columns: [
      { heading: "Rating", text: (row) => (isRated(row) ? String(row.tie_breaks.rating) : "–") },
      { heading: "95% interval", text: range, scale: ratingScale(reply) },
      ...RECORD.map(ofEntrants),
    ],
    rule: `A dot is the rating of the version that plays, and its bar the 95% interval.${dashes}`,
  };
}

/** @param {number} count */
function counted(count) {
  return count ? String(count) : "";
}

/** @type {Column["text"]} */
function roundReached({ tie_breaks: { round } }, { rounds }) {
  if (!round || !rounds) return "–";
  return ["Winner", "Final", "Semi-final"][rounds + 1 - round] ?? `Round ${round}`;
}

/** @type {Column["text"]} */
function ladderScore({ wins, draws, losses, tie_breaks: { rating, deviation } }) {
  return wins + draws + losses ? String(rating - 2 * deviation) : "–";
}

/**
 * How many tables of standings fit side by side.
 * @param {number} width In pixels.
 */
export function columnsIn(width) {
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  return Math.max(1, Math.floor(width / (COLUMN_REM * rem)));
}

/**
 * A whole class fits on one wide screen, in columns.
 * @param {Standings} reply
 * @param {{mostColumns?: number, shown?: Standing[]}} [settings] `shown` is a part of the rows.
 * @returns {HTMLElement[]}
 */
export function standingsView(reply, settings = {}) {
  const { info, standings } = reply;
  if (!standings.length) return [el("p", { class: "empty" }, "Nobody has entered yet.")];
  const { mostColumns = columnsIn(innerWidth), shown: entrants = standings } = settings;
  const shown = withMarks(entrants, reply);
  const isHostedLadder = info.hosted && info.format === "ladder";
  const { columns: all, rule } = isHostedLadder ? hostedLadder(reply) : RANKINGS[info.format];
  const columns = all.filter(
    ({ isRare, text }) => !isRare || standings.some((row) => text(row, info)),
  );
  const count = Math.min(Math.ceil(entrants.length / ROWS_IN_A_COLUMN), mostColumns);
  const size = Math.ceil(shown.length / count);
  const parts = Array.from({ length: count }, (_, index) =>
    table(shown.slice(index * size, (index + 1) * size), columns, info),
  );
  const node = el("div", { class: isHostedLadder ? "standings ladder" : "standings" }, parts);
  node.style.setProperty("--rows", Math.max(10, size));
  const hasScoringByes = columns[0] === POINTS && standings.some((row) => row.byes);
  const bye = hasScoringByes && ` A bye scores ${info.games} point${info.games > 1 ? "s" : ""}.`;
  return [node, el("p", { class: "faint tie-rule" }, rule, bye)];
}

/**
 * Where it is narrow, the style sheet puts a row on two lines, and labels each cell.
 * @param {Standing[]} rows
 * @param {Column[]} columns
 * @param {TournamentInfo} info
 */
function table(rows, columns, info) {
  /** @param {string} text */
  const unseen = (text) => el("span", { class: "unseen" }, text);
  const headings = columns.map(({ heading, scale }) =>
    scale ? [scale.axis(), unseen(heading)] : heading,
  );
  const head = ["#", "Player", ...headings].map((content) => el("th", { scope: "col" }, content));
  const body = rows.map((row) =>
    el(
      "tr",
      { class: row.isMark ? "mark" : row.name === state.me?.name && "own" },
      el("td", {}, !row.isMark && row.rank),
      el("td", {}, entrant(row, info)),
      columns.map(({ heading, text, scale }) =>
        scale
          ? el("td", { title: text(row, info) }, scale.bar(row), unseen(text(row, info)))
          : el("td", { "data-label": heading }, text(row, info)),
      ),
    ),
  );
  return el("div", {}, el("table", {}, el("thead", {}, el("tr", {}, head)), el("tbody", {}, body)));
}

/**
 * A hosted tournament's entrant may be a team, which has no profile.
 * @param {Standing} row
 * @param {TournamentInfo} info
 */
function entrant({ name, withdrawn, isMark }, { hosted }) {
  const label = hosted ? el("span", { class: "name" }, el("bdi", {}, name)) : nameControl(name);
  const tag = isMark ? "baseline" : withdrawn && "withdrawn";
  return el("div", { class: "entrant" }, label, tag && el("span", { class: "tag" }, tag));
}
