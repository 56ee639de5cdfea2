// @ts-check
// The ball of a live match, on the player's own time.
//
// A turn reaches the page half a round trip late, and its move needs the other half to get back.
// So the ball is drawn reaching the player a round trip before the deadline, and the move goes at
// that moment: the paddle that meets the ball on the screen is the one that the server counts.
// The ball flies back at once, on a foreseen course, and more slowly, which returns the time.

import { Flight } from "./motion.js";

/** @import { Position } from "../../types.js" */
/**
 * @typedef {object} View
 * @property {number} width
 * @property {number} height
 * @property {number} ticks
 * @property {number | null} to_move
 * @property {{ y: number, dy: number, arrives: number } | null} ball
 */

export const HALF_PADDLE = 40;
const SLOPE = 12;
const TICK_MS = 1000 / 30;
const SEND_EARLY_MS = 30;
/** The share of a flight for which the ball trails another's move, while their paddle glides. */
const TRAIL = 0.1;
const FLY_OUT_MS = 250;
/** Nobody can follow a ball that crosses faster, and the game itself sends none that does. */
const SHORTEST_FLIGHT_MS = 400;
const NOTICEABLE_LAG_MS = 100;

/** @type {(ticks: number) => number} */
export const ticksAfterHit = (ticks) => Math.max(12, ticks - 4);

export class Rally {
  /** When the player's move must be sent, or null. @type {number | null} */
  due = null;
  /** The height that was sent, until the server answers. @type {number | null} */
  sent = null;
  /** Null while a serve is due. @type {Flight | null} */
  #flight = null;
  /** The flight before, which is drawn until `#turnsAt`. @type {Flight | null} */
  #earlier = null;
  #turnsAt = 0;
  /** @type {View | null} */
  #view = null;
  /** @type {number | null} */
  #deadline = null;
  #wasLate = false;

  /**
   * @param {Position<View & { paddles: number[] }, unknown>} position
   * @param {number} now
   */
  follow({ view, seat, deadline, lag }, now) {
    if (JSON.stringify(view) !== JSON.stringify(this.#view)) {
      if (this.sent === null) this.#turn(view, now, this.#trail);
      else this.#confirm(view, seat !== null && view.paddles[seat] !== this.sent, now);
      this.#view = view;
      this.sent = null;
    }
    if (deadline === this.#deadline) return;
    this.#deadline = deadline;
    this.due = deadline === null ? null : deadline - lag - SEND_EARLY_MS;
    if (this.due === null) return;
    // The same turn comes again after a lost connection, and then its move is still owed.
    if (this.sent !== null) this.#turn(view, now, 0);
    this.sent = null;
    this.#turnsAt = Math.min(this.#turnsAt, this.due);
    if (this.#flight) this.#flight.start = Math.min(this.#flight.start, this.due - 1);
    this.#flight?.arriveAt(this.due, now);
  }

  /**
   * The player's move has gone. The server adds some spin to what is foreseen here.
   * @param {number} height
   * @param {number} now
   */
  send(height, now) {
    const view = this.#view;
    if (!view || view.to_move === null) return;
    this.sent = height;
    const y = view.ball?.arrives ?? height;
    if (Math.abs(y - height) > HALF_PADDLE) {
      if (this.#flight) this.#flight.isMissed = true;
      return;
    }
    const ticks = view.ball ? ticksAfterHit(view.ticks) : view.ticks;
    const end = Math.max(now, this.#deadline ?? now) + ticks * TICK_MS * (1 + TRAIL);
    this.#flight = new Flight(view, { y, dy: SLOPE * (y - height) }, 1 - view.to_move, now, end);
  }

  /**
   * Where the ball is, or null while it waits on the paddle that serves.
   * @param {number} now
   */
  ballAt(now) {
    return (now < this.#turnsAt ? this.#earlier : this.#flight)?.at(now) ?? null;
  }

  /**
   * What the player should know about their connection, if anything.
   * @param {number} lag
   */
  warning(lag) {
    const trip = `${Math.round(lag / 10) * 10} ms`;
    if (this.#wasLate) {
      return `Your move reached the server too late, so your paddle stayed where it was. \
The round trip is ${trip}.`;
    }
    if (lag < NOTICEABLE_LAG_MS) return "";
    const flight = (this.#view?.ticks ?? 0) * TICK_MS;
    if (lag < SHORTEST_FLIGHT_MS && flight - lag >= SHORTEST_FLIGHT_MS) {
      return `Your round trip is ${trip}. To allow for it, the ball reaches you that much sooner.`;
    }
    return `Your round trip of ${trip} is too slow for a fast rally. \
A table with the pace “turns” waits for you.`;
  }

  get #trail() {
    return (this.#view?.ticks ?? 0) * TICK_MS * TRAIL;
  }

  /**
   * Someone else's move, or one that the deadline made, has turned the ball.
   * @param {View} view
   * @param {number} now
   * @param {number} trail How long the ball still needs to get there.
   */
  #turn(view, now, trail) {
    const earlier = this.#flight;
    this.#earlier = earlier;
    this.#turnsAt = earlier ? now + trail + (view.ball ? 0 : FLY_OUT_MS) : now;
    earlier?.arriveAt(now + trail, now);
    if (earlier) earlier.isMissed = !view.ball;
    const end = now + view.ticks * TICK_MS * (1 + TRAIL);
    this.#flight = view.ball && new Flight(view, view.ball, view.to_move ?? 0, this.#turnsAt, end);
  }

  /**
   * The server has answered the player's move.
   * @param {View} view
   * @param {boolean} isLate Whether it counted the paddle where it stood before.
   * @param {number} now
   */
  #confirm(view, isLate, now) {
    this.#wasLate = isLate;
    const isForeseen = view.ball && this.#flight?.seat === view.to_move;
    if (view.ball && isForeseen) {
      this.#flight?.correct(view.ball, now);
      this.#flight?.arriveAt(now + view.ticks * TICK_MS * (1 + TRAIL), now);
      return;
    }
    const leaving = this.#flight?.isMissed && !view.ball ? this.#flight : null;
    this.#flight = null;
    this.#turn(view, now, 0);
    if (leaving) [this.#earlier, this.#turnsAt] = [leaving, now + FLY_OUT_MS];
  }
}
