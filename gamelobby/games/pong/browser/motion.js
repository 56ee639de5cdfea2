// @ts-check
// Where the ball and the paddles are drawn between moves. Times are those of performance.now().

const GLIDE_MS = 200;

/** A number that eases towards its goal. */
export class Glide {
  #from;
  #goal;
  #since = -Infinity;

  /** @param {number} value */
  constructor(value) {
    this.#from = value;
    this.#goal = value;
  }

  /**
   * @param {number} goal
   * @param {number} now
   * @param {number} [from] By default, where it is.
   */
  aim(goal, now, from) {
    if (goal === this.#goal && from === undefined) return;
    this.#from = from ?? this.at(now);
    this.#goal = goal;
    this.#since = now;
  }

  /** @param {number} now */
  at(now) {
    const left = 1 - clamp((now - this.#since) / GLIDE_MS, 0, 1);
    return this.#goal + (this.#from - this.#goal) * left ** 2;
  }

  /** @param {number} now */
  isMoving(now) {
    return this.at(now) !== this.#goal;
  }
}

/** One crossing of the court. Its end can be moved while it is under way, with no jump. */
export class Flight {
  /** Whether the ball flies on, out of the court. */
  isMissed = false;
  #share = 0;
  #error = new Glide(0);

  /**
   * @param {{ width: number, height: number }} court
   * @param {{ y: number, dy: number }} ball
   * @param {number} seat The end that it flies to.
   * @param {number} start
   * @param {number} end
   */
  constructor(court, ball, seat, start, end) {
    this.court = court;
    this.ball = ball;
    this.seat = seat;
    this.start = start;
    this.end = end;
  }

  /**
   * @param {number} end
   * @param {number} now
   */
  arriveAt(end, now) {
    if (now > this.start) [this.#share, this.start] = [Math.min(1, this.#shareAt(now)), now];
    this.end = end;
  }

  /**
   * Eases a flight that was foreseen onto the true one.
   * @param {{ y: number, dy: number }} ball
   * @param {number} now
   */
  correct(ball, now) {
    const [, drawn] = this.at(now);
    this.ball = ball;
    this.#error.aim(0, now, drawn - this.point(this.#shareAt(now))[1]);
  }

  /** @param {number} now */
  at(now) {
    const [x, y] = this.point(this.#shareAt(now));
    return [x, y + this.#error.at(now)];
  }

  /**
   * Where the ball is after a share of the flight, folded at the walls as the server does it.
   * @param {number} share
   */
  point(share) {
    const { width, height } = this.court;
    const span = 2 * height;
    const y = (((this.ball.y + share * this.ball.dy) % span) + span) % span;
    return [width * (this.seat === 1 ? share : 1 - share), Math.min(y, span - y)];
  }

  /** @param {number} now */
  #shareAt(now) {
    const gone = now < this.start ? 0 : (now - this.start) / Math.max(1, this.end - this.start);
    return Math.min(this.#share + (1 - this.#share) * gone, this.isMissed ? 2 : 1);
  }
}

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
