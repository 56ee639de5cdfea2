// @ts-check
// How a watched bot has fared: its latest result, its tournaments, and all its finished matches.

import { button, el, fill, link } from "../dom.js";
import { api } from "../lobby.js";
import { nameControl } from "../people/name.js";
import { gameInfo, resultText } from "../words.js";
import { dateText, item, panel } from "./parts.js";

/** @import { ListedMatch, ListedTournament, Standing } from "./types.js" */

const REFRESH_MS = 4000;
const TOURNAMENTS_SEARCHED = 8;
/**
 * The losses that an owner can mend, by the result's reason.
 * @type {Record<string, string>}
 */
const FAULTS = {
  crash: "It crashed. The error is in the window where you started it.",
  illegal: "It chose an illegal move. The window where you started it says which.",
  timeout: "It ran out of time.",
  abandoned: "It lost its connection, and did not come back in time.",
  resigned: "It resigned, or its program was stopped.",
};

export class BotHistory {
  /** The latest result. It stays while the next match is played. */
  latest = el("div", { class: "stack" });
  #tournaments = el("div", { class: "stack" });
  #matches = el("div", { class: "stack" });
  lists = el("div", { class: "stack" }, this.#tournaments, this.#matches);
  #name;
  #token;
  #page = 1;
  #seen = { moment: "", at: -Infinity };
  /** @type {Map<number, {progress: string, standing?: Standing}>} */
  #standings = new Map();

  /**
   * @param {string} name
   * @param {string} token
   */
  constructor(name, token) {
    this.#name = name;
    this.#token = token;
  }

  /**
   * Reads the lists again if `moment` has changed, and otherwise now and then: a quick match can
   * begin and end between two looks.
   * @param {string} moment Tells apart the bot's matches, and whether they are over.
   */
  async refresh(moment) {
    if (moment === this.#seen.moment && Date.now() - this.#seen.at < REFRESH_MS) return;
    this.#seen = { moment, at: Date.now() };
    await Promise.all([this.#loadMatches(), this.#loadTournaments()]);
  }

  async #loadMatches() {
    const path = `players/${encodeURIComponent(this.#name)}/matches`;
    const page = this.#page;
    /** @type {{matches: ListedMatch[], pages: number}} */
    const first = await api(path, this.#token);
    /** @type {{matches: ListedMatch[]}} */
    const { matches } = page > 1 ? await api(`${path}?page=${page}`, this.#token) : first;
    if (page !== this.#page) return;
    const last = first.matches.find((each) => each.result);
    const lines = matches.filter((each) => each.result).map((each) => this.#matchLine(each));
    fill(this.latest, last && panel("Its latest result", "", items([this.#matchLine(last)])));
    const none = lines.length ? "" : "It has finished no match yet.";
    fill(this.#matches, panel("Its matches", none, items(lines), this.#pager(first.pages)));
  }

  /** @param {number} pages */
  #pager(pages) {
    const turn = (/** @type {string} */ label, /** @type {number} */ step) => {
      const go = () => {
        this.#page += step;
        return this.#loadMatches().catch(() => {}); // The next refresh tries again.
      };
      return button(label, go, { disabled: this.#page + step < 1 || this.#page + step > pages });
    };
    const place = el("span", { class: "faint" }, `Page ${this.#page} of ${pages}`);
    return pages > 1 && el("div", { class: "row" }, turn("Newer", -1), place, turn("Older", 1));
  }

  /** @param {ListedMatch} listed */
  #matchLine({ match, game, players, result, ended_ms }) {
    if (!result) return null;
    const seat = players.indexOf(this.#name);
    const { verdict, why } = resultText({ detail: "", scores: null, ...result }, players, null);
    let [word, kind, cause] = [verdict, "", why];
    if (result.winner === seat) [word, kind] = ["Won", "good"];
    if (result.winner === 1 - seat)
      [word, kind, cause] = ["Lost", "bad", FAULTS[result.reason] ?? why];
    const facts = [gameInfo(game).title, ended_ms && dateText(ended_ms)].filter(Boolean);
    const replay = { class: "button", "aria-label": `Replay match ${match}`, "data-key": match };
    return item(
      [
        el("b", { class: kind }, word),
        " against ",
        nameControl(players[1 - seat]),
        cause && el("p", {}, cause),
      ],
      facts.join(", "),
      el("a", { href: `#/bot/match/${match}`, ...replay }, "Replay"),
    );
  }

  async #loadTournaments() {
    /** @type {{tournaments: ListedTournament[]}} */
    const { tournaments } = await api("tournaments", this.#token);
    const latest = tournaments.slice(0, TOURNAMENTS_SEARCHED);
    const standings = await Promise.all(latest.map((each) => this.#standingIn(each)));
    const lines = latest.flatMap((each, index) =>
      standings[index] ? [tournamentLine(each, standings[index])] : [],
    );
    fill(this.#tournaments, lines.length > 0 && panel("Its tournaments", "", items(lines)));
  }

  /**
   * Standings are long, so they are read again only when their tournament has moved on.
   * @param {ListedTournament} info
   */
  async #standingIn({ tournament, status, entrants, decided }) {
    const progress = `${status} ${entrants} ${decided}`;
    if (this.#standings.get(tournament)?.progress !== progress) {
      /** @type {{standings: Standing[]}} */
      const { standings } = await api(`tournaments/${tournament}/standings`, this.#token);
      const standing = standings.find((each) => each.name === this.#name);
      this.#standings.set(tournament, { progress, standing });
    }
    return this.#standings.get(tournament)?.standing;
  }
}

/** @param {unknown[]} lines */
const items = (lines) => el("ul", { class: "items" }, lines);

/**
 * @param {ListedTournament} info
 * @param {Standing} standing
 */
function tournamentLine({ tournament, name, status }, standing) {
  const { rank, wins, draws, losses, forfeits, withdrawn } = standing;
  const facts = [
    status === "open" ? "It has entered." : `Place ${rank}.`,
    status !== "open" && `Won ${wins}, drew ${draws}, lost ${losses}.`,
    forfeits > 0 &&
      `Forfeited: ${forfeits}. A forfeit with no match is one for which it was not there.`,
    withdrawn && "It has withdrawn.",
  ];
  return item(
    link(`tournament/${tournament}`, name || `Tournament ${tournament}`),
    facts.filter(Boolean).join(" "),
  );
}
