// The list of tournaments, and one tournament's live standings, cross-table and results.

import { confirmDialog } from "./dialogs.js";
import { button, el, fill, grid, link, toast } from "./dom.js";
import { act, api, state } from "./lobby.js";
import { pager } from "./ratings.js";
import { gameIcon, gameInfo, points, termTags } from "./words.js";

const REFRESH_EVERY = 1500;
const ROWS_IN_A_COLUMN = 20;
const FORMATS = {
  "round-robin": "Round robin",
  swiss: "Swiss",
  knockout: "Knockout",
  ladder: "Ladder",
};
const TIE_BREAKS = {
  buchholz: "Buchholz",
  head_to_head: "Head to head",
  sonneborn_berger: "S-B",
  round: "Round",
  rating: "Rating",
};

export function tournamentsPage({ every }, page = 1) {
  const node = el("div", { class: "narrow stack" });

  async function load() {
    const { tournaments, pages } = await api(`tournaments?page=${page}`);
    const card = (info) =>
      el(
        "a",
        { class: "panel heading", href: `#/tournament/${info.tournament}` },
        gameIcon(info.game),
        el("b", {}, name(info)),
        el("span", { class: "faint" }, progress(info)),
      );
    const none = el("p", { class: "empty" }, "There are none yet. An operator can organise one.");
    fill(
      node,
      el("h1", {}, "Tournaments"),
      tournaments.length ? tournaments.map(card) : none,
      pager("tournaments", Number(page), pages),
    );
  }

  every(3 * REFRESH_EVERY, load);
  return { node, title: "Tournaments", load, isPublic: true };
}

export function tournamentPage({ every }, number, tab = "standings", page = 1) {
  const path = `tournaments/${number}`;
  const [heading, live, body] = ["heading", "row live", "panel"].map((name) =>
    el("div", { class: name }),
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

  async function load() {
    const [{ info, standings }, cross] = await Promise.all([
      api(`${path}/standings`),
      api(`${path}/crosstable`),
    ]);
    const title = [
      gameIcon(info.game),
      el("h1", {}, name(info)),
      termTags(info.game, info.options),
    ];
    fill(
      heading,
      title,
      el("span", { class: "faint" }, progress(info)),
      entryButton(info, standings, load),
    );
    Object.assign(bar, {
      max: info.fixtures || 1,
      value: info.decided,
      hidden: info.format === "ladder" || !info.fixtures,
    });
    fill(
      live,
      cross.live
        .slice(0, 12)
        .map(({ table, players }) => link(`table/${table}`, players.join(" – "))),
    );
    if (tab === "crosstable") fill(body, crosstable(cross));
    else if (tab === "results")
      fill(body, results(await api(`${path}/results?page=${page}`), number));
    else fill(body, ranking(standings));
  }

  every(REFRESH_EVERY, load);
  const controls = el(
    "div",
    { class: "row controls" },
    el("nav", { class: "tabs" }, tabs),
    button("Full screen", project),
  );
  const node = el("div", { class: "stack tournament" }, heading, bar, controls, body, live);
  return { node, title: `Tournament ${number}`, load, isPublic: true };
}

function name({ tournament, format, game }) {
  return `${gameInfo(game).title}: ${FORMATS[format] ?? format} ${tournament}`;
}

function progress({ status, format, entrants, round, rounds, fixtures, decided }) {
  const hasRounds = fixtures > 0 && ["swiss", "knockout"].includes(format);
  const facts = [
    status === "open" ? "Open for entry" : status[0].toUpperCase() + status.slice(1),
    `${entrants} entered`,
    hasRounds && `round ${round} of ${rounds}`,
    fixtures > 0 &&
      (format === "ladder" ? `${decided} matches` : `${decided} of ${fixtures} matches`),
  ];
  return facts.filter(Boolean).join(", ");
}

function entryButton({ tournament, status, format }, standings, then) {
  if (["finished", "stopped"].includes(status)) return null;
  const takesEntries = status === "open" || format === "ladder";
  if (!state.me) return takesEntries && link("", "Log in to enter");
  if (standings.some(({ name: entrant, withdrawn }) => entrant === state.me.name && !withdrawn)) {
    return button("Withdraw", () =>
      confirmDialog("Leave this tournament?", "Withdraw", () =>
        act(`withdraw ${tournament}`).then(then),
      ),
    );
  }
  return (
    takesEntries &&
    button("Enter", () => act(`enter ${tournament}`).then(then), { class: "primary" })
  );
}

// A whole class fits on one screen, in columns.
function ranking(standings) {
  if (!standings.length) return el("p", { class: "empty" }, "Nobody has entered yet.");
  const columns =
    Math.min(Math.ceil(standings.length / ROWS_IN_A_COLUMN), Math.floor(innerWidth / 400)) || 1;
  const breaks = columns > 1 ? ["rating"] : Object.keys(TIE_BREAKS);
  const shown = breaks.filter((key) => key in standings[0].tie_breaks);
  const row = (each) => [
    each.rank,
    el(each.withdrawn ? "s" : "bdi", {}, each.name),
    el("b", {}, points(each.points)),
    `${each.wins}-${each.draws}-${each.losses}`,
    each.forfeits || "",
    ...shown.map((key) => points(each.tie_breaks[key])),
  ];
  const headings = [
    "#",
    "Player",
    "Points",
    "W-D-L",
    "Forfeits",
    ...shown.map((key) => TIE_BREAKS[key]),
  ];
  const size = Math.ceil(standings.length / columns);
  const parts = Array.from({ length: columns }, (_, index) =>
    standings.slice(index * size, (index + 1) * size),
  );
  const node = el(
    "div",
    { class: "standings" },
    parts.map((part) => grid(headings, part.map(row), { class: "ranking" })),
  );
  node.style.setProperty("--rows", Math.max(10, size));
  return node;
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
      el("th", { scope: "row" }, el("bdi", {}, entrant), ` ${row + 1}`),
      names.map((_, column) => cell(row, column)),
    ),
  );
  const table = el("table", { class: "cross" }, el("thead", {}, head), el("tbody", {}, rows));
  table.style.setProperty("--rows", Math.max(8, names.length));
  return el("div", { class: "scroller", tabindex: 0 }, table);
}

function results({ results: listed, page, pages }, number) {
  if (!listed.length) return el("p", { class: "empty" }, "No match is scheduled yet.");
  const row = ({ round, players, winner, reason, match }) => [
    round,
    ...players.map((player, seat) => el(seat === winner ? "b" : "span", {}, el("bdi", {}, player))),
    [["1-0 ", "0-1 "][winner], el("span", { class: "faint" }, ending(winner, reason, match))],
    match && reason && link(`match/${match}`, "Replay"),
  ];
  return [
    grid(["Round", "First", "Second", "Result", "Match"], listed.map(row)),
    pager(`tournament/${number}/results`, page, pages),
  ];
}

function ending(winner, reason, match) {
  if (reason === "rules") return winner === null ? "draw" : "";
  return reason?.replace("_", " ") ?? (match ? "live" : "to come");
}
