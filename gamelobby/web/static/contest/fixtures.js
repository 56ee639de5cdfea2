// @ts-check
// A tournament's matches: those that can be watched, and the list of all with their results.

import { el, link } from "../dom.js";
import { nameControl } from "../people/name.js";
import { displayName } from "../words.js";

/** @import { TableInfo } from "../frame/types.js" */
/** @import { Fixture } from "./types.js" */

const MOST_LIVE_LINKS = 12;
/** @type {Record<string, string>} */
const ENDINGS = {
  rules: "",
  agreed: "draw by agreement",
  resigned: "by resignation",
  timeout: "on time",
  abandoned: "by absence",
  crash: "a bot crashed",
  illegal: "by an illegal move",
  memory: "a bot used too much memory",
  processes: "a bot had too many processes",
  disk: "a bot used too much disk",
  output: "a bot printed too much",
  no_show: "no-show",
  withdrawn: "by withdrawal",
};

/**
 * With its match named, the link leads to the replay once the table has closed.
 * @param {TableInfo} info
 */
export const livePath = ({ table, match }) => `table/${table}?match=${match}`;

/** @param {TableInfo} info */
export const pairText = ({ players }) => players.map((name) => displayName(name ?? "")).join(" – ");

/**
 * @param {TableInfo[]} live
 * @returns {(HTMLElement | false)[]}
 */
export function liveLinks(live) {
  const more = live.length - MOST_LIVE_LINKS;
  return [
    ...live.slice(0, MOST_LIVE_LINKS).map((info) => link(livePath(info), pairText(info))),
    more > 0 && el("span", { class: "faint" }, `and ${more} more, under Results`),
  ];
}

/**
 * @param {Fixture[]} fixtures
 * @param {TableInfo[]} live
 * @param {(fixture: Fixture) => Node | false} [control] One more for a row.
 * @param {(match: number) => string} [replayPath]
 * @returns {HTMLElement[]}
 */
export function fixtureList(
  fixtures,
  live,
  control = () => false,
  replayPath = (match) => `#/match/${match}`,
) {
  if (!fixtures.length) return [el("p", { class: "empty" }, "No match is scheduled yet.")];
  const rounds = [...new Set(fixtures.map(({ round }) => round))];
  return rounds.map((round) => {
    const rows = fixtures
      .filter((each) => each.round === round)
      .map((each) =>
        el(
          "li",
          {},
          [0, 1].map((seat) => side(each, seat)),
          el(
            "div",
            { class: "outcome" },
            el("span", { class: "faint" }, ending(each)),
            matchLink(each, live, replayPath),
            control(each),
          ),
        ),
      );
    return el("section", { class: "fixtures" }, el("h2", {}, `Round ${round}`), el("ul", {}, rows));
  });
}

/**
 * @param {Fixture} fixture
 * @param {number} seat
 */
function side(fixture, seat) {
  const name = fixture.players[seat];
  if (name === null) return el("div", { class: "side faint" }, "No opponent");
  const kind = fixture.winner === seat ? "side winner" : "side";
  return el("div", { class: kind }, nameControl(name), el("span", {}, score(fixture, seat)));
}

/**
 * @param {Fixture} fixture
 * @param {number} seat
 */
function score({ winner, reason }, seat) {
  if (reason === null || reason === "aborted" || reason === "cancelled") return "";
  if (winner !== null) return winner === seat ? "1" : "0";
  return reason === "rules" || reason === "agreed" ? "½" : "0";
}

/** @param {Fixture} fixture */
function ending({ winner, reason, match }) {
  if (reason === null) return match ? "live" : "to come";
  return reason === "rules" && winner === null ? "draw" : (ENDINGS[reason] ?? reason);
}

/**
 * @param {Fixture} fixture
 * @param {TableInfo[]} live
 * @param {(match: number) => string} replayPath
 */
function matchLink({ match, reason }, live, replayPath) {
  if (match && reason) return el("a", { href: replayPath(match), "data-key": match }, "Replay");
  const table = live.find((each) => each.match === match);
  return table && link(livePath(table), "Watch");
}
