// Leaderboards, and the plot of a player's rating.

import { el, field, fill, grid, link, select, svg } from "./dom.js";
import { api, state } from "./lobby.js";
import { nameControl } from "./people/name.js";
import { gameInfo } from "./words.js";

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
      nameControl(each.name, each),
      rating(each),
      `${each.wins}-${each.draws}-${each.losses}`,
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
            grid(["#", "Player", "Rating", "W-D-L"], rows, { class: "ranking leaders" }),
          )
        : el(
            "p",
            { class: "empty" },
            "Nobody is rated yet. Register, and tick Rated for a new table.",
          ),
      pager(`leaderboard/${game}`, Number(page), pages),
      el("p", { class: "faint" }, "Players are ranked by their rating less its margin. W-D-L is won, drawn and lost."),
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
    el("nav", { class: "row pager", "aria-label": "Pages" }, previous, `Page ${page} of ${pages}`, next)
  );
}

export function rating({ rating: mean, deviation }) {
  return el("span", { class: "rating" }, el("b", {}, mean), el("small", {}, ` ±${2 * deviation}`));
}

// Two or more ratings in turn, in a band of their margin. The scale fits the ratings, since a
// newcomer's margin is so wide that it would flatten any rise. Each may have a `label`.
// `levels` are ratings to compare with, each with its name.
export function plot(series, levels = []) {
  const [width, height, left, rim] = [Math.min(420, innerWidth - 60), 170, 44, 12];
  const foot = series[0].label ? 14 : 0;
  const ratings = series.map((each) => each.rating);
  const spare = Math.min(120, 2 * series.at(-1).deviation);
  const all = [...ratings, ...levels.map((level) => level.rating)];
  const [low, high] = [Math.min(...all) - spare, Math.max(...all) + spare];
  const edges = series.map(({ rating: mean, deviation }) => [
    Math.max(low, mean - 2 * deviation),
    Math.min(high, mean + 2 * deviation),
  ]);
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
  for (const { name, rating: value } of levels) {
    marks.push(svg("line", { class: "level", x1: left, x2: width - rim, y1: y(value), y2: y(value) }));
    marks.push(svg("text", { class: "level", x: left + 4, y: y(value) - 4 }, name));
  }
  series.forEach((each, index) => {
    if (!each.label || (series.length - 1 - index) % Math.ceil(series.length / 8)) return;
    marks.push(svg("text", { class: "under", x: x(index), y: height + foot - 4 }, each.label));
  });
  const label = `The rating, from ${ratings[0]} to ${ratings.at(-1)}`;
  return svg(
    "svg",
    { class: "plot", viewBox: `0 0 ${width} ${height + foot}`, role: "img", "aria-label": label },
    marks,
    svg("polygon", { points: band.join(" ") }),
    svg("polyline", { points: line(ratings).join(" ") }),
    svg("circle", { cx: x(series.length - 1), cy: y(ratings.at(-1)), r: 4 }),
  );
}
