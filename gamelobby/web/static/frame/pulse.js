// @ts-check
// Whether a connection still answers, and how fast. A browser does not show a page its own pings.
//
// Silence is counted from a ping that was sent, never from the last thing heard. So a background
// tab, whose timers may run only once a minute, does not take its own sleep for a stall.

const PING_EVERY = 2000;
const HIDDEN_PING_EVERY = 20_000;
const STALLED_AFTER = 2500;
const DEAD_AFTER = 5000;
const BUSY_DEAD_AFTER = 120_000;
const SAMPLES = 5;

/**
 * @typedef {object} Watcher
 * @property {() => Promise<unknown>} ping
 * @property {() => boolean} isBusy Whether the ping waits behind a command that may take long.
 * @property {(ms: number) => void} onLag
 * @property {(isStalled: boolean) => void} onStall
 * @property {() => void} onDead The stall has lasted, so a new connection is the better hope.
 */

export class Pulse {
  #watcher;
  #nextPing = 0;
  #verdict = 0;
  #isAsking = false;
  #isStalled = false;
  #isStopped = false;
  /** @type {number[]} */
  #trips = [];

  /** @param {Watcher} watcher */
  constructor(watcher) {
    this.#watcher = watcher;
  }

  /** Pings now, and from then on. */
  async check() {
    if (this.#isAsking || this.#isStopped) return;
    clearTimeout(this.#nextPing);
    this.#isAsking = true;
    this.#awaitSign();
    const sent = performance.now();
    await this.#watcher.ping().catch(() => null);
    if (this.#isStopped) return;
    this.#isAsking = false;
    clearTimeout(this.#verdict);
    this.#measure(performance.now() - sent);
    const pause = document.hidden ? HIDDEN_PING_EVERY : PING_EVERY;
    this.#nextPing = setTimeout(() => this.check(), pause);
  }

  /** Anything from the server is a sign of life, although the ping may wait behind a long answer. */
  heard() {
    if (this.#isAsking) this.#awaitSign();
    if (!this.#isStalled) return;
    this.#isStalled = false;
    this.#watcher.onStall(false);
  }

  stop() {
    this.#isStopped = true;
    clearTimeout(this.#nextPing);
    clearTimeout(this.#verdict);
  }

  #awaitSign() {
    clearTimeout(this.#verdict);
    this.#verdict = setTimeout(() => {
      this.#isStalled = true;
      const patience = this.#watcher.isBusy() ? BUSY_DEAD_AFTER : DEAD_AFTER;
      this.#verdict = setTimeout(this.#watcher.onDead, patience);
      this.#watcher.onStall(true);
    }, STALLED_AFTER);
  }

  /** @param {number} trip */
  #measure(trip) {
    this.#trips = [...this.#trips.slice(1 - SAMPLES), trip];
    const sorted = [...this.#trips].sort((a, b) => a - b);
    this.#watcher.onLag(Math.round(sorted[(sorted.length - 1) >> 1]));
  }
}
