// @ts-check
// What has happened, told with the players' names and the map's own features.

import { ISLETS, LAND, touching } from "./geometry.js";
import { inWords } from "./icons.js";
import { pointOf } from "./pieces.js";
import { hexName, itemName, NOUNS } from "./words.js";

/** @import { Entry, Notice, Position, Scene, View } from "./types.js" */

/** The notices that change a hand or the score with nothing on the map to show for it. */
const HEADLINES = ["stole", "monopoly", "traded", "longest_route", "largest_army"];

/** @type {Record<string, (words: string[], view: View) => string>} */
const MOVES = {
  ...Object.fromEntries(
    ["settle", "city", "road", "ship"].map((verb) => [
      verb,
      ([place], view) => `builds a ${NOUNS[/** @type {"road"} */ (verb)]} ${near(place, view)}`,
    ]),
  ),
  sail: ([, edge], view) => `moves a ship, which lies ${near(edge, view)}`,
  port: ([edge], view) => `places the port ${near(edge, view)}`,
  robber: ([hex], view) => `moves the robber to ${hexName(view, hex)}`,
  discard: ([resource]) => `discards ${resource === "?" ? "a card" : `1 ${resource}`}`,
  buy: () => "buys a development card",
  use: ([type]) => `uses ${itemName(type)}`,
  take: ([resource]) => `chooses ${resource}`,
  trade: () => "trades with the bank",
  offer: ([resource]) => `adds 1 ${resource} to give`,
  ask: ([resource]) => `adds 1 ${resource} to get`,
  send: () => "sends the offer",
  agree: () => "agrees",
  refuse: () => "refuses the offer",
  cancel: () => "cancels",
  end: () => "ends the turn",
};

/**
 * A kind that is missing here only repeats its move.
 * @type {Record<string, (data: Notice["data"], who: string, other: string) => string>}
 */
const NOTICES = {
  gained: ({ cards }, who) => `${who} gets ${inWords(cards)}.`,
  paid: ({ cards }, who) => `${who} pays ${inWords(cards)}.`,
  stole: ({ resource }, who, other) =>
    `${who} steals ${resource ? `1 ${resource}` : "a card"} from ${other}.`,
  monopoly: ({ resource, count }, who, other) =>
    count
      ? `Monopoly: ${who} takes ${count} ${resource} from ${other}.`
      : `Monopoly: ${who} asks for ${resource}, but ${other} has none.`,
  offered: ({ give, ask }, who) => `${who} offers ${inWords(give)} for ${inWords(ask)}.`,
  traded: ({ give, ask }, who, other) =>
    `${who} gives ${other} ${inWords(give)} for ${inWords(ask)}.`,
  longest_route: (_, who) => `${who} has the longest route, worth 2 points.`,
  largest_army: (_, who) => `${who} has the largest army, worth 2 points.`,
  gift: ({ gift }, who) =>
    `${who} wins a gift: ${gift.endsWith("-port") ? "the" : "a"} ${gift.replace("-", " ")}.`,
  add_other: ({ type }) => (type === "gift" ? "" : `The card is: ${itemName(type)}.`),
  add_playable: (_, who) => `${who} keeps the port for later.`,
};

/**
 * A line of the log.
 * @param {Entry} entry
 * @param {Position} position
 */
export function describe({ move, notices }, { view, players }) {
  const [verb, ...words] = move.split(" ");
  const dice = notices.find(({ kind }) => kind === "rolled")?.data.dice;
  return {
    move: dice ? `rolls ${dice[0] + dice[1]}` : MOVES[verb]?.(words, view),
    notices: notices.map((notice) => tell(notice, players)),
  };
}

/**
 * What the viewer must not miss. It stays until they move again, however fast the opponent plays.
 * @param {Scene} scene
 */
export function drawNews({ kit, history, seat, players }) {
  const since = history.findLastIndex((entry) =>
    seat === null ? entry.move === "roll" : entry.seat === seat,
  );
  const lines = history.slice(Math.max(0, since)).flatMap((entry) => {
    if (entry.move === "refuse" && entry.seat !== seat) {
      return [`${players[entry.seat]} refuses ${seat === null ? "the" : "your"} offer.`];
    }
    const told = entry.notices.filter(({ kind }) => HEADLINES.includes(kind));
    return told.map((notice) => tell(notice, players));
  });
  const items = lines.map((line) => kit.el("li", {}, line));
  return items.length > 0 && kit.el("ul", { class: "isles-news", "aria-label": "News" }, items);
}

/**
 * @param {Notice} notice
 * @param {string[]} players
 */
function tell({ kind, data }, players) {
  return NOTICES[kind]?.(data, players[data.seat] ?? "Nobody", players[1 - data.seat]) ?? "";
}

/**
 * A corner or an edge, by the hexes that it touches.
 * @param {string} place
 * @param {View} view
 */
function near(place, view) {
  const point = pointOf(place);
  /** @type {string[]} */
  const names = touching(LAND, point).map((/** @type {string} */ hex) => hexName(view, hex));
  if (names.length > 0) return `by ${new Intl.ListFormat("en-GB").format(names)}`;
  return touching(ISLETS, point).length > 0 ? "at an islet" : "at sea";
}
