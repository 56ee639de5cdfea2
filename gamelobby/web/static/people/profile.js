// @ts-check
// A player's page: their ratings, their score against oneself, and all their matches.

import { button, el, field, fill, grid, select } from "../dom.js";
import { api, ask, state } from "../lobby.js";
import { pager, plot, rating } from "../ratings.js";
import { gameIcon, gameInfo } from "../words.js";
import { matchRow } from "./match-row.js";
import { openMenu } from "./menu.js";
import { profilePath } from "./name.js";
import { nameForm } from "./name-form.js";
import { statusLine } from "./person.js";

/** @import { MakePage } from "../frame/types.js" */
/** @import { MatchList, Rating, Standing, Tally, Whois } from "./types.js" */

const PLOTTED_PAGES = 10;
/** Everyone's rating before their first match. See docs/ratings.md. */
const FIRST_RATING = { rating: 1500, deviation: 350 };

/** @param {string} name */
const routeOf = (name) => `players/${encodeURIComponent(name)}`;

/** @type {MakePage} */
export function profilePage(_, typed = "", pageOfAll, game, pageOfGame) {
  const page = Math.max(1, Number(pageOfAll ?? pageOfGame ?? 1));
  const node = el("div", { class: "stack profile" });
  const header = el("header", { class: "heading" });

  async function load() {
    const query = new URLSearchParams({ page: String(page), ...(game && { game }) });
    /** @type {MatchList} */
    const listed = await api(`${routeOf(typed)}/matches?${query}`);
    const whois = await lookUp();
    const standings = whois?.registered === false ? [] : await standingsOf(typed);
    const name = whois?.player?.name ?? standings[0]?.name ?? spellingIn(listed, typed);
    const path = listPath(name, game).slice(2);
    if (page > listed.pages) return location.replace(`#/${path}/${listed.pages}`);
    const isOverview = page === 1 && !game;
    const scores = isOverview && [
      whois?.registered && (await headToHead(name)),
      await Promise.all(standings.map((each, index) => ratingPanel(each, index === 0))),
      !standings.length && el("p", { class: "panel faint" }, "No rated matches yet."),
    ];
    showHeader(name, whois);
    const rows = listed.matches.map((match) => matchRow(match, name));
    const matches = el(
      "section",
      { class: "panel stack" },
      el("div", { class: "row spread" }, el("h2", {}, "Matches"), gameFilter(name, game)),
      rows.length ? el("ul", { class: "rows" }, rows) : el("p", { class: "empty" }, "None yet."),
      pager(path, page, listed.pages),
    );
    const aside = scores && el("div", { class: "stack" }, scores);
    node.classList.toggle("narrow", !aside);
    node.replaceChildren(header, el("div", { class: "halves" }, aside, matches));
  }

  /** @returns {Promise<Whois | null>} */
  const lookUp = async () => (state.me ? ask(`whois ${typed}`) : null);

  /** @type {(name: string, whois: Whois | null) => void} */
  function showHeader(name, whois) {
    const isOther = whois && name !== state.me?.name;
    fill(
      header,
      el("div", {}, el("h1", {}, el("bdi", {}, name)), whois && statusLine(whois)),
      isOther && button("Challenge, message…", () => openMenu(name), { class: "primary" }),
    );
  }

  return {
    node,
    title: typed,
    load,
    isPublic: true,
    hear(event) {
      if (event.type !== "related") return;
      lookUp().then(
        (whois) => showHeader(whois?.player?.name ?? typed, whois),
        () => {},
      );
    },
  };
}

/**
 * A visitor cannot ask whether a name has an account, and a guest has no ratings.
 * @param {string} name
 * @returns {Promise<Standing[]>} The game that was played most comes first.
 */
async function standingsOf(name) {
  /** @type {{ratings: Standing[]}} */
  const { ratings } = await api(routeOf(name)).catch((refusal) => {
    if (refusal.code !== "no_such_player") throw refusal;
    return { ratings: [] };
  });
  /** @param {Tally} tally */
  const played = ({ wins, draws, losses }) => wins + draws + losses;
  return ratings.sort((one, other) => played(other) - played(one));
}

/** @type {(listed: MatchList, typed: string) => string} */
function spellingIn({ matches }, typed) {
  return matches[0]?.players.find((name) => name.toLowerCase() === typed.toLowerCase()) ?? typed;
}

/** @type {(name: string, game?: string) => string} */
function listPath(name, game) {
  return profilePath(name) + (game ? `/in/${encodeURIComponent(game)}` : "");
}

/** @type {(name: string, chosen?: string) => HTMLElement} */
function gameFilter(name, chosen) {
  const { games, families } = state.server;
  const names = [...games.map((game) => game.name), ...families.flatMap((each) => each.games)];
  const titles = [...names, ...(chosen ? [chosen] : [])].map((each) => [
    each,
    gameInfo(each).title,
  ]);
  const choice = select("game", { "": "All games", ...Object.fromEntries(titles) }, chosen ?? "");
  choice.addEventListener("change", () => {
    location.hash = listPath(name, choice.value);
  });
  const labelled = field("Game", choice);
  labelled.firstChild.className = "unseen";
  return labelled;
}

/**
 * @param {Standing} standing
 * @param {boolean} isOpen
 */
async function ratingPanel(standing, isOpen) {
  const { name, game, rank, wins, draws, losses } = standing;
  const route = `${routeOf(name)}/history/${encodeURIComponent(game)}`;
  /** @type {{matches: Rating[], pages: number}} */
  const { matches, pages } = await api(route);
  for (let page = 2; page <= Math.min(pages, PLOTTED_PAGES); page++)
    matches.push(...(await api(`${route}?page=${page}`)).matches);
  const isWhole = pages <= PLOTTED_PAGES;
  const board = el("a", { href: `#/leaderboard/${encodeURIComponent(game)}` }, `Rank ${rank}`);
  return el(
    "details",
    { class: "panel standing", open: isOpen },
    el("summary", {}, gameIcon(game), el("h2", {}, gameInfo(game).title), rating(standing)),
    el("p", { class: "faint" }, board, `: won ${wins}, drew ${draws}, lost ${losses}`),
    matches.length > 0 && plot([...(isWhole ? [FIRST_RATING] : []), ...matches.toReversed()]),
    !isWhole && el("small", {}, `The latest ${matches.length} matches.`),
  );
}

/**
 * The player's rated score against oneself, or against anyone whose name is given.
 * @param {string} name
 */
async function headToHead(name) {
  const score = el("div", { class: "stack", "aria-live": "polite" });

  /** @param {{name: string}} opponent */
  async function compare({ name: other }) {
    /** @type {{games: Tally[]}} */
    const { games } = await ask(`versus ${name} ${other}`);
    const rows = games.map((each) => [
      gameInfo(each.game).title,
      each.wins,
      each.draws,
      each.losses,
    ]);
    const whom = other === state.me?.name ? "you" : other;
    fill(
      score,
      rows.length
        ? [
            el("p", { class: "faint" }, `${name} against ${whom}, in rated matches:`),
            grid(["Game", "Won", "Drawn", "Lost"], rows),
          ]
        : el("p", { class: "faint" }, `${name} has played no rated match against ${whom}.`),
    );
  }

  if (state.me?.registered && state.me.name !== name) await compare(state.me);
  return el(
    "section",
    { class: "panel stack versus", "aria-label": "Head-to-head" },
    el("h2", {}, "Head-to-head"),
    score,
    nameForm("Against whom?", "Compare", compare),
  );
}
