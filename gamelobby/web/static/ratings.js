// Leaderboards, and a player's page with the plot of their rating.

import { el, field, fill, grid, link, select, svg } from "./dom.js";
import { api, state } from "./lobby.js";
import { gameIcon, gameInfo, playerLink } from "./words.js";

const PLOTTED_PAGES = 10;

export function leaderboardPage(_, game, page = 1) {
  const node = el("div", { class: "narrow stack" });

  async function load() {
    game ??= await busiestGame();
    const { ratings, pages } = await api(`leaderboards/${encodeURIComponent(game)}?page=${page}`);
    if (page > pages) return location.replace(`#/leaderboard/${game}/${pages}`);
    const tabs = state.server.games.map(({ name, title }) =>
      el("a", { href: `#/leaderboard/${name}`, "aria-current": name === game && "page" }, title),
    );
    const rows = ratings.map((each) => [
      each.rank,
      playerLink(each.name),
      rating(each),
      each.wins,
      each.draws,
      each.losses,
    ]);
    fill(
      node,
      el("h1", {}, "Leaderboards"),
      el("nav", { class: "tabs", "aria-label": "Games" }, tabs),
      state.server.families.map((family) => familyChoice(family, game)),
      rows.length
        ? el(
            "section",
            { class: "panel" },
            grid(["#", "Player", "Rating", "Won", "Drawn", "Lost"], rows, { class: "ranking" }),
          )
        : el(
            "p",
            { class: "empty" },
            "Nobody is rated yet. Register, and tick Rated for a new table.",
          ),
      pager(`leaderboard/${game}`, Number(page), pages),
      el("p", { class: "faint" }, "Players are ranked by their rating less its margin."),
    );
  }

  return { node, title: "Leaderboards", load, isPublic: true };
}

function familyChoice({ title, games }, chosen) {
  const titles = games.map((name) => [name, gameInfo(name).title]);
  const choice = select("game", { "": "Choose a game", ...Object.fromEntries(titles) }, chosen);
  choice.addEventListener(
    "change",
    () => (location.hash = `#/leaderboard${choice.value && "/"}${choice.value}`),
  );
  return field(title, choice);
}

async function busiestGame() {
  const names = state.server.games.map((game) => game.name);
  const boards = await Promise.all(names.map((name) => api(`leaderboards/${name}`)));
  const sizes = boards.map(({ ratings, pages }) => ratings.length * pages);
  return names[sizes.indexOf(Math.max(...sizes))];
}

export function pager(path, page, pages) {
  const previous = page > 1 && link(`${path}/${page - 1}`, "Previous");
  const next = page < pages && link(`${path}/${page + 1}`, "Next");
  return (
    pages > 1 &&
    el("nav", { class: "row", "aria-label": "Pages" }, previous, `Page ${page} of ${pages}`, next)
  );
}

export function playerPage(_, name) {
  const node = el("div", { class: "narrow stack" });
  const path = `players/${encodeURIComponent(name)}`;

  async function section(standing) {
    const route = `${path}/history/${encodeURIComponent(standing.game)}`;
    const { matches, pages } = await api(route);
    for (let page = 2; page <= Math.min(pages, PLOTTED_PAGES); page++) {
      matches.push(...(await api(`${route}?page=${page}`)).matches);
    }
    const row = (each) => [
      new Date(each.ended_ms).toLocaleDateString([], { day: "numeric", month: "short" }),
      [["Lost to ", "Drew with ", "Beat "][2 * each.score], playerLink(each.opponent)],
      each.rating,
      link(`match/${each.match}`, "Replay"),
    ];
    const record = `Rank ${standing.rank}: won ${standing.wins}, drew ${standing.draws}, lost ${standing.losses}`;
    return el(
      "section",
      { class: "panel stack" },
      el(
        "header",
        { class: "heading" },
        gameIcon(standing.game),
        el("h2", {}, gameInfo(standing.game).title),
        rating(standing),
        el("span", { class: "faint" }, record),
      ),
      plot(matches.toReversed()),
      grid(["Day", "Result", "Rating", "Match"], matches.slice(0, 10).map(row)),
    );
  }

  async function load() {
    const { ratings } = await api(path);
    const sections = await Promise.all(ratings.map(section));
    const none = el("p", { class: "empty" }, "No rated matches yet.");
    fill(
      node,
      el("h1", {}, el("bdi", {}, ratings[0]?.name ?? name)),
      sections.length ? sections : none,
    );
  }

  return { node, title: name, load, isPublic: true };
}

function rating({ rating: mean, deviation }) {
  return el("span", { class: "rating" }, el("b", {}, mean), el("small", {}, ` ±${2 * deviation}`));
}

// The rating after each match, in a band of its margin.
function plot(matches) {
  const [width, height, left, rim] = [Math.min(720, innerWidth - 60), 200, 44, 12];
  const series = matches.length > 1 ? matches : [matches[0], matches[0]];
  const edges = series.map(({ rating: mean, deviation }) => [
    mean - 2 * deviation,
    mean + 2 * deviation,
  ]);
  const [low, high] = [Math.min(...edges.flat()), Math.max(...edges.flat())];
  const x = (index) => left + ((width - left - rim) * index) / (series.length - 1);
  const y = (value) => height - rim - ((height - 2 * rim) * (value - low)) / (high - low);
  const line = (values) => values.map((value, index) => `${x(index)},${y(value)}`);
  const band = [
    ...line(edges.map(([, top]) => top)),
    ...line(edges.map(([bottom]) => bottom)).reverse(),
  ];
  const step = [50, 100, 200, 500].find((size) => (high - low) / size <= 7) ?? 1000;
  const marks = [];
  for (let value = Math.ceil(low / step) * step; value <= high; value += step) {
    marks.push(svg("line", { x1: left, x2: width - rim, y1: y(value), y2: y(value) }));
    marks.push(svg("text", { x: left - 8, y: y(value) + 4 }, value));
  }
  const ratings = series.map((each) => each.rating);
  const label = `The rating, from ${ratings[0]} to ${ratings.at(-1)}`;
  return svg(
    "svg",
    { class: "plot", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
    marks,
    svg("polygon", { points: band.join(" ") }),
    svg("polyline", { points: line(ratings).join(" ") }),
    svg("circle", { cx: x(series.length - 1), cy: y(ratings.at(-1)), r: 4 }),
  );
}
