// The list of tournaments, and one tournament's live standings, cross-table and results.

import { entryControls } from "./contest/entering.js";
import { fixtureList, liveLinks } from "./contest/fixtures.js";
import { standingsView } from "./contest/standings.js";
import { summary, tournamentCard } from "./contest/summary.js";
import { button, el, fill, toast } from "./dom.js";
import { api, state } from "./lobby.js";
import { nameControl } from "./people/name.js";
import { pager } from "./ratings.js";
import { points } from "./words.js";

const REFRESH_EVERY = 1500;
// For a crowd, the server renews the tables of a larger field only at every other refresh.
const SMALL_FIELD = 32;

export function tournamentsPage({ every }, page = 1) {
  const node = el("div", { class: "narrow stack" });

  async function load() {
    const { tournaments, pages } = await api(`tournaments?page=${page}`);
    const card = (info) => tournamentCard(info, `tournament/${info.tournament}`);
    const none = el("p", { class: "empty" }, "There are none yet. An operator can organise one.");
    fill(
      node,
      el("h1", {}, "Tournaments"),
      el(
        "div",
        { class: "row" },
        state.me?.operator && el("a", { class: "button", href: "#/console" }, "Organise"),
        el("a", { class: "button", href: "#/projector" }, "Projector"),
      ),
      tournaments.length ? tournaments.map(card) : none,
      pager("tournaments", Number(page), pages),
    );
  }

  every(3 * REFRESH_EVERY, load);
  return { node, title: "Tournaments", load, isPublic: true };
}

export function tournamentPage({ every, fail }, number, tab = "standings", page = 1) {
  const path = `tournaments/${number}`;
  const [heading, entering, live, body] = ["summary", "row entering", "row live", "panel"].map(
    (name) => el("div", { class: name }),
  );
  const bar = el("progress", { "aria-label": "Matches decided" });
  const tabs = Object.entries({
    standings: "Standings",
    crosstable: "Cross-table",
    results: "Results",
  }).map(([key, label]) =>
    el(
      "a",
      { href: `#/tournament/${number}/${key}`, "aria-current": key === tab && "page" },
      label,
    ),
  );
  const project = () =>
    document.documentElement.requestFullscreen().catch((error) => toast(error.message));

  let refreshesToSkip = 0;
  const refresh = async () => refreshesToSkip-- > 0 || load();

  async function load() {
    const [{ info, standings, marks }, cross] = await Promise.all([
      api(`${path}/standings`),
      api(`${path}/crosstable`),
    ]);
    refreshesToSkip = info.entrants > SMALL_FIELD ? 1 : 0;
    const logIn = () => fail({ code: "login_required" });
    fill(heading, summary(info, "h1"));
    fill(entering, entryControls({ info, standings }, { reload: load, logIn }));
    Object.assign(bar, {
      max: info.fixtures || 1,
      value: info.decided,
      hidden: info.format === "ladder" || !info.fixtures,
    });
    fill(live, liveLinks(cross.live));
    if (tab === "crosstable") fill(body, crosstable(cross));
    else if (tab === "results") {
      const { results, pages } = await api(`${path}/results?page=${page}`);
      const more = pager(`tournament/${number}/results`, Number(page), pages);
      fill(body, fixtureList(results, cross.live), more);
    } else fill(body, standingsView({ info, standings, marks }));
  }

  every(REFRESH_EVERY, refresh);
  const controls = el(
    "div",
    { class: "row controls" },
    el("nav", { class: "tabs" }, tabs),
    state.me?.operator &&
      el("a", { class: "button", href: `#/console/tournament/${number}` }, "Manage"),
    el("a", { class: "button wide-only", href: `#/projector/${number}` }, "Projector"),
    button("Full screen", project, { class: "wide-only" }),
  );
  const parts = [heading, bar, entering, controls, body, live];
  const node = el("div", { class: "stack tournament" }, parts);
  return { node, title: `Tournament ${number}`, load, isPublic: true };
}

function crosstable({ names, points: scored }) {
  if (!names.length) return el("p", { class: "empty" }, "There is no cross-table to show.");
  const cell = (row, column) => {
    const [own, other] = [scored[row][column], scored[column][row]];
    if (own === null) return el("td", { class: row === column && "self" });
    const title = `${names[row]} ${points(own)}, ${names[column]} ${points(other)}`;
    return el(
      "td",
      { class: own > other ? "won" : own < other ? "lost" : "level", title },
      points(own),
    );
  };
  const head = el(
    "tr",
    {},
    el("td"),
    names.map((title, index) => el("th", { scope: "col", title }, index + 1)),
  );
  const rows = names.map((entrant, row) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, nameControl(entrant), ` ${row + 1}`),
      names.map((_, column) => cell(row, column)),
    ),
  );
  const table = el("table", { class: "cross" }, el("thead", {}, head), el("tbody", {}, rows));
  table.style.setProperty("--rows", Math.max(8, names.length));
  return el("div", { class: "scroller", tabindex: 0 }, table);
}
