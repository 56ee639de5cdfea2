// @ts-check
// A screen for a room, which needs nobody at its keys: one match after another, and the standings.

import { button, el, fill, toast } from "../dom.js";
import { isSlow } from "../home/clock-field.js";
import { api, ask, state } from "../lobby.js";
import { Screening } from "./screening.js";
import { columnsIn, standingsView } from "./standings.js";
import { summary } from "./summary.js";

/** @import { MakePage, TableInfo } from "../frame/types.js" */
/** @import { Standings } from "./types.js" */

const LOOK_EVERY = 1500;
const DRAW_EVERY = 100;
const DULL_AFTER = 45_000;
const TURN_PAGE_EVERY = 10_000;
const ROWS_IN_A_COLUMN = 20;
const MOST_PAGES_OF_TABLES = 4;

/** @type {MakePage} */
export function projectorPage({ every }, number) {
  const heading = el("header", { class: "summary" });
  const stage = el("section", { class: "stage", "aria-label": "Match" });
  const ranking = el("section", { class: "panel", "aria-label": "Standings", hidden: true });
  /** @type {Screening | null} */
  let screening = null;
  /** @type {Standings | null} */
  let table = null;
  let isClosed = false;
  /** @type {Promise<void> | null} */
  let looking = null;

  /** Both the frame and the timer call this, and two at once would watch two tables. */
  function load() {
    looking ??= look().finally(() => {
      looking = null;
    });
    return looking;
  }

  async function look() {
    const tournament =
      number ?? screening?.info.tournament ?? (!screening && table?.info.tournament);
    table = tournament ? await api(`tournaments/${tournament}/standings`) : null;
    if (!screening || screening.isDone || screening.stillFor > DULL_AFTER) await moveOn();
    fill(heading, table ? summary(table.info, "h1") : el("h1", {}, state.server.name));
    const waiting = !table && el("p", { class: "empty" }, "The next match will be shown here.");
    fill(stage, screening?.node ?? waiting);
    showStandings();
  }

  async function moveOn() {
    const live = await liveTables(number);
    const others = live.filter((each) => each.match !== screening?.info.match && mayBeShown(each));
    const next = mostWorthSeeing(others, table);
    if (isClosed || (!next && !screening?.isDone)) return;
    screening?.close();
    screening = null;
    if (next) screening = await Screening.of(next).catch(passOverRefusal);
    if (isClosed) screening?.close();
    else screening?.render();
  }

  /** Standings that do not fit are shown a part at a time. */
  function showStandings() {
    ranking.hidden = !table;
    if (!table) return;
    const mostColumns = columnsIn(ranking.clientWidth);
    const size = mostColumns * ROWS_IN_A_COLUMN;
    const parts = Math.ceil(table.standings.length / size) || 1;
    const first = (Math.floor(performance.now() / TURN_PAGE_EVERY) % parts) * size;
    const shown = table.standings.slice(first, first + size);
    fill(ranking, standingsView(table, { mostColumns, shown }));
  }

  every(LOOK_EVERY, () => state.online && load());
  every(DRAW_EVERY, () => screening?.render());
  const enlarge = () =>
    document.documentElement.requestFullscreen().catch((error) => toast(error.message));
  const node = el(
    "div",
    { class: "projector" },
    el(
      "div",
      { class: "top" },
      heading,
      document.fullscreenEnabled && button("Full screen", enlarge),
    ),
    el("div", { class: "wall" }, stage, ranking),
  );
  return {
    node,
    title: "Projector",
    load,
    render: () => screening?.render(),
    close() {
      isClosed = true;
      screening?.close();
    },
  };
}

/**
 * @param {string | undefined} tournament
 * @returns {Promise<TableInfo[]>}
 */
async function liveTables(tournament) {
  if (tournament) return (await api(`tournaments/${tournament}/crosstable`)).live;
  const found = [];
  for (let page = 1, pages = 1; page <= Math.min(pages, MOST_PAGES_OF_TABLES); page++) {
    const reply = await ask(`tables page=${page}`);
    found.push(...reply.tables);
    pages = reply.pages;
  }
  return found;
}

/**
 * The projector's login would be sent its own cards, and may be invited to a private table.
 * @param {TableInfo} info
 */
function mayBeShown({ match, options, players }) {
  return match !== null && !options.private && !players.includes(state.me?.name ?? "");
}

/**
 * A quick match before a slow one, then the best ranks, the most watchers, and the newest.
 * @param {TableInfo[]} tables
 * @param {Standings | null} table
 */
function mostWorthSeeing(tables, table) {
  const ranks = new Map(table?.standings.map(({ name, rank }) => [name, rank]));
  /** @param {string | null} name */
  const rankOf = (name) => ranks.get(name ?? "") ?? ranks.size + 1;
  /** @param {TableInfo} info */
  const rankSum = ({ players }) => rankOf(players[0]) + rankOf(players[1]);
  return tables
    .toSorted(
      (a, b) =>
        Number(isSlow(a.options.clock)) - Number(isSlow(b.options.clock)) ||
        rankSum(a) - rankSum(b) ||
        b.watchers - a.watchers ||
        b.table - a.table,
    )
    .at(0);
}

/**
 * The next look tries again.
 * @param {Error & {code?: string}} error
 */
function passOverRefusal(error) {
  if (!error.code) throw error;
  return null;
}
