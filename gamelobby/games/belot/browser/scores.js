// The score pad beside the table.

import { cardCorner } from "./cards.js";
import { resultWords } from "./story.js";

const BONUSES = {
  run: "Run",
  four: "Four of a rank",
  belot: "Belot",
  last_trick: "Last trick",
  all_tricks: "All eight tricks",
};
const VERDICTS = {
  made: "Each scores their own points.",
  failed: "The opponent scores the points of both.",
  tied: "The caller scores no points.",
};
const STRENGTHS = {
  Trumps: [
    ["J", 20],
    ["9", 14],
    ["A", 11],
    ["10", 10],
    ["K", 4],
    ["Q", 3],
    ["8", 0],
  ],
  Others: [
    ["A", 11],
    ["10", 10],
    ["K", 4],
    ["Q", 3],
    ["J", 2],
    ["9", 0],
    ["8", 0],
  ],
};

export function drawScores(position, kit) {
  const parts = [points, lastDeal, bonuses, strengths];
  return kit.el(
    "div",
    { class: "pad" },
    parts.map((part) => part(position, kit)),
  );
}

function points({ view, players }, { el }) {
  const row = (title, note, pair) =>
    el(
      "tr",
      { "data-score": title.toLowerCase() },
      el("th", { scope: "row" }, title, el("small", {}, note)),
      pair.map((number) => el("td", {}, `${number}`)),
    );
  const names = players.map((name) => el("th", { scope: "col" }, name));
  return el(
    "table",
    { class: "points" },
    el("tr", {}, el("td", {}), names),
    row("Raw", "this deal", view.raw),
    row("Game", "last deal", view.result?.game ?? ["-", "-"]),
    row("Total", `target ${view.target}`, view.totals),
  );
}

function lastDeal({ view, players }, { el }) {
  if (!view.result) return null;
  const headline = el("b", {}, resultWords(view.result, players));
  return el(
    "section",
    { class: "last-deal" },
    el("h3", {}, "Last deal"),
    el("p", {}, headline, ` ${VERDICTS[view.result.verdict]}`),
  );
}

function bonuses({ view, players }, kit) {
  const { el } = kit;
  if (view.bonuses.length === 0) return null;
  const items = view.bonuses.map(({ seat, kind, points, cards }) =>
    el(
      "li",
      {},
      el("span", {}, el("b", {}, `+${points} `), `${BONUSES[kind]}, ${players[seat]}`),
      el(
        "span",
        { class: "corners" },
        cards.map((card) => cardCorner(kit, card)),
      ),
    ),
  );
  return el("section", { class: "bonuses" }, el("h3", {}, "Bonuses"), el("ul", {}, items));
}

function strengths({ view }, { el }) {
  const rows = { everything: ["Trumps"], nothing: ["Others"] }[view.contract];
  const row = (kind) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, rows ? "Any suit" : kind),
      STRENGTHS[kind].map(([rank, worth]) => el("td", {}, rank, el("small", {}, `${worth}`))),
    );
  return el(
    "section",
    { class: "strengths" },
    el("h3", {}, "High to low, with points"),
    el("table", {}, (rows ?? Object.keys(STRENGTHS)).map(row)),
  );
}
