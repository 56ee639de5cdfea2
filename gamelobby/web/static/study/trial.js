// @ts-check
// Trying other moves from a position of a finished match, and asking the house bot for its choice.
// The server works out each position, and stores nothing.

import { Board } from "../board.js";
import { button, el, fill, select, toast } from "../dom.js";
import { api } from "../lobby.js";
import { displayName, resultText } from "../words.js";

/** @import { Entry, FinishedMatch, Variation } from "../play/types.js" */

const LEVELS = { easy: "Easy", medium: "Medium", hard: "Hard" };

/**
 * @typedef {object} Stage The replay that a trial takes over.
 * @property {FinishedMatch} match
 * @property {unknown} module The game's board.js, or null.
 * @property {(board: Board, view: unknown, history: Entry[], toMove: number | null) => void} show
 * @property {(mood: string, ...content: unknown[]) => void} say Writes on the sign.
 * @property {() => void} leave
 */

export class Trial {
  #stage;
  #from;
  #board;
  /** @type {{moves: string[], at: Variation}[]} The positions so far. The last one is shown. */
  #trail = [];
  #isMoving = false;
  #isOver = false;
  #level = select("level", LEVELS, "hard");
  #undo = button("Undo", () => this.#back(), { "data-repeats": true });
  #asker = button("Ask the bot", () => this.#ask(), { class: "primary" });

  /**
   * @param {Stage} stage
   * @param {number} from How many plies of the match are kept.
   */
  constructor(stage, from) {
    this.#stage = stage;
    this.#from = from;
    this.#board = new Board(stage.module, (move = "") => this.#play(move));
    this.#level.setAttribute("aria-label", "The house bot's level");
    this.node = el(
      "div",
      { class: "steps trial" },
      el("div", { class: "row" }, this.#asker, this.#level),
      el("div", { class: "row" }, this.#undo, button("Back to the match", stage.leave)),
    );
  }

  /** Fetches the first position. It rejects with the server's refusal, if there is one. */
  async begin() {
    this.#trail.push({ moves: [], at: await this.#fetch([]) });
  }

  /** An answer that is still on its way is then not shown. */
  end() {
    this.#isOver = true;
  }

  /** @param {string} [level] The level of the bot whose `choice` is to be shown. */
  show(level, choice = "") {
    const { match, show, say } = this.#stage;
    const { view, seat, legal, moves, result, board, hint, picture } = this.#latest.at;
    const history = [...match.moves.slice(0, this.#from), ...moves];
    const { players, options } = match;
    const still = {
      deadline: null,
      isLive: false,
      isOver: result !== null,
      picture,
      advised: choice,
    };
    this.#board.show({ view, seat, legal, players, options, history, board, hint, ...still });
    show(this.#board, view, history, seat);
    for (const target of this.#board.node.querySelectorAll(".target")) {
      target.classList.toggle("advised", target.dataset.move === choice);
    }
    this.#undo.disabled = this.#trail.length === 1;
    this.#asker.disabled = seat === null;
    if (result) {
      const { verdict, why } = resultText(result, players, null);
      say("trying", el("span", {}, "In this line: ", el("strong", {}, verdict), why && `, ${why}`));
    } else if (choice) {
      const advice = el("span", {}, `The ${level} bot would play `, el("strong", {}, choice));
      say(
        "trying",
        advice,
        button("Play it", () => this.#play(choice)),
      );
    } else {
      say("trying", el("span", {}, `Try a move for ${displayName(players[seat ?? 0])}`));
    }
  }

  get #latest() {
    return this.#trail[this.#trail.length - 1];
  }

  /**
   * @param {string[]} moves
   * @param {string} [level]
   * @returns {Promise<Variation>}
   */
  #fetch(moves, level) {
    const query = new URLSearchParams({ from: String(this.#from), ...(level && { bot: level }) });
    for (const move of moves) query.append("move", move);
    return api(`matches/${this.#stage.match.match}/variation?${query}`);
  }

  /**
   * The answer, or null if it is refused or the trial has moved on meanwhile.
   * @param {Promise<Variation>} asking
   */
  async #ifStillWanted(asking) {
    const before = this.#latest;
    const answer = await asking.catch((refusal) => void toast(refusal.message));
    return answer && !this.#isOver && before === this.#latest ? answer : null;
  }

  /** @param {string} move */
  async #play(move) {
    if (this.#isMoving) return;
    this.#isMoving = true;
    const moves = [...this.#latest.moves, move];
    const at = await this.#ifStillWanted(this.#fetch(moves));
    this.#isMoving = false;
    if (!at) return;
    this.#trail.push({ moves, at });
    this.show();
  }

  #back() {
    if (this.#trail.length > 1) this.#trail.pop();
    this.show();
  }

  async #ask() {
    const level = this.#level.value;
    fill(this.#asker, "Thinking…");
    const answer = await this.#ifStillWanted(this.#fetch(this.#latest.moves, level));
    fill(this.#asker, "Ask the bot");
    if (answer?.choice) this.show(level, answer.choice);
  }
}
