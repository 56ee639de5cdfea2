// @ts-check
// One match on a projector: live if its table can still be reached, or else played back.
//
// Bots can finish a match sooner than a page can begin to watch it.

import { Board, loadModule } from "../board.js";
import { el, fill } from "../dom.js";
import { api, ask } from "../lobby.js";
import { fillIn, matches, timeLeft } from "../matches.js";
import { playerBar, resultLines } from "../scene.js";
import { gameInfo } from "../words.js";

/** @import { Result, TableInfo } from "../frame/types.js" */
/** @typedef {{view: unknown, board?: string, picture?: unknown}} Position */
/**
 * @typedef {object} Frame What is on the screen at one moment.
 * @property {string} key It changes when the board must be drawn again.
 * @property {Position} position
 * @property {unknown[]} history
 * @property {number[]} toMove
 * @property {(number | null)[]} clocks
 * @property {Result | null} result
 */

const RESULT_MS = 5000;
const PLAYBACK_MS = 12_000;
const SLOWEST_STEP_MS = 500;

export class Screening {
  #board;
  #players = el("div", { class: "players" });
  #sign = el("div", { class: "sign", role: "status" });
  /** @type {{positions: Position[], result: Result, since: number} | null} */
  #playback = null;
  /** The text board, for a game that is not drawn. */
  /** @type {{board: string, picture?: unknown, ply: number}} */
  #text = { board: "", ply: -1 };
  #key = "";
  #changedAt = performance.now();
  #hasEnded = false;

  /**
   * Begins to show a table's match. The promise is rejected with a refusal if it cannot be shown.
   * @param {TableInfo} info
   */
  static async of(info) {
    const screening = new Screening(info, await loadModule(info.game));
    await screening.#watch();
    return screening;
  }

  /**
   * @param {TableInfo} info
   * @param {unknown} module The game's board.js, if it has one.
   */
  constructor(info, module) {
    this.info = info;
    this.#board = new Board(module);
    const box = el("div", { class: "box" }, this.#board.node);
    /** @type {HTMLElement} */
    this.node = el("div", { class: "screening" }, this.#players, box, this.#sign);
  }

  /** How long the board has stood still, in ms. */
  get stillFor() {
    return performance.now() - this.#changedAt;
  }

  /** Whether the result has been up for long enough, or the connection has lost the match. */
  get isDone() {
    return this.#hasEnded ? this.stillFor > RESULT_MS : !this.#playback && !this.#live;
  }

  get #live() {
    const match = matches.get(this.info.table);
    return match?.match === this.info.match ? match : null;
  }

  async #watch() {
    const { table, match } = this.info;
    try {
      await ask(`watch ${table}`);
      const { moves } = await ask(`moves ${match}`);
      if (this.#live) return fillIn(this.#live, moves);
      this.close();
    } catch (refusal) {
      if (/** @type {{code?: string}} */ (refusal).code !== "no_such_table") throw refusal;
    }
    const [{ positions }, { result }] = await Promise.all([
      api(`matches/${match}/positions`),
      api(`matches/${match}`),
    ]);
    this.#playback = { positions, result, since: performance.now() };
  }

  close() {
    if (this.#playback) return;
    matches.delete(this.info.table);
    ask(`unwatch ${this.info.table}`).catch(() => {}); // The table may have closed.
  }

  render() {
    const frame = this.#playback ? playedBack(this.#playback) : this.#liveFrame();
    if (!frame) return;
    const { players, options, game } = this.info;
    const { key, position, history, toMove, clocks, result } = frame;
    if (key !== this.#key) {
      [this.#key, this.#changedAt, this.#hasEnded] = [key, performance.now(), Boolean(result)];
      const now = { history, isLive: !result && !this.#playback, isOver: Boolean(result) };
      const { view, board, picture } = position;
      const watched = { seat: null, legal: [], deadline: null };
      this.#board.show({ view, board, picture, players, options, ...watched, ...now });
    }
    const bars = players.map((name, seat) =>
      playerBar({
        name,
        side: this.#board.side(position.view, seat),
        isYou: false,
        isToMove: toMove.includes(seat),
        note: null,
        ms: clocks[seat],
      }),
    );
    fill(this.#players, bars);
    const caption = `${this.#playback ? "Just played" : "Live"}: ${gameInfo(game).title}`;
    fill(this.#sign, result ? resultLines(result, players, null) : caption);
    this.#sign.classList.toggle("over", Boolean(result));
  }

  /** @returns {Frame | null} */
  #liveFrame() {
    const match = this.#live;
    if (!match) return null;
    if (!this.#board.module && this.#text.ply !== match.ply) this.#fetchText(match.ply);
    const { view, history, toMove, result } = match;
    const clocks = [0, 1].map((seat) => timeLeft(match, seat));
    const key = `${match.revision} ${this.#text.board}`;
    return { key, position: { ...this.#text, view }, history, toMove, clocks, result };
  }

  /**
   * A tournament's table closes with its match, so the last position is in the replay.
   * @param {number} ply
   */
  async #fetchText(ply) {
    const { table, match } = this.info;
    this.#text.ply = ply;
    const position = await ask(`#${table} look`)
      .catch(async () => (await api(`matches/${match}/positions`)).positions.at(-1))
      .catch(() => null);
    if (position && this.#text.ply === ply)
      this.#text = { ply, board: position.board, picture: position.picture };
  }
}

/**
 * @param {{positions: Position[], result: Result, since: number}} playback
 * @returns {Frame}
 */
function playedBack({ positions, result, since }) {
  const step = Math.min(SLOWEST_STEP_MS, PLAYBACK_MS / positions.length);
  const last = positions.length - 1;
  const at = Math.min(last, Math.floor((performance.now() - since) / step));
  const shown = { position: positions[at], result: at === last ? result : null };
  return { key: String(at), ...shown, history: [], toMove: [], clocks: [null, null] };
}
