// The court is made once and kept, since a finger or a key may be held down across moves.

import { Flight, Glide, clamp } from "./motion.js";
import { HALF_PADDLE, Rally, ticksAfterHit } from "./rally.js";

const STEP = 8;
const MARGIN = 28; // Beyond each end, for the paddle.
const KEY_SPEED = 0.5; // Heights in a millisecond.
const KEYS = { ArrowUp: -1, ArrowDown: 1, w: -1, s: 1, W: -1, S: 1 };
const STROKES = { INIT: "serves", HIT: "hits", MISS: "misses" };

export const defaults = { pace: "live" };

export function side(view, seat) {
  return ["left", "right"][seat];
}

export function describe({ seat, notices }, { players }) {
  const status = notices[0]?.data.status;
  const point = status === "MISS" && `Point to ${players[1 - seat]}.`;
  return { move: STROKES[status], notices: [point] };
}

export function draw(position, kit) {
  kit.memory.court ??= new Court(position, kit);
  return kit.memory.court.show(position);
}

class Court {
  #position;
  #rally = new Rally();
  #glides;
  #wanted; // Where the player is holding their paddle.
  #key = 0;
  #timer = null;
  #frame = null;
  #painted = 0;

  constructor({ view, seat }, kit) {
    const { el, svg } = (this.kit = kit);
    const { width, height } = view;
    this.#wanted = view.paddles[seat ?? 0];
    this.#glides = view.paddles.map((paddle) => new Glide(paddle));
    this.scores = [0.38, 0.62].map((share) =>
      svg("text", { x: width * share, y: 70, class: "score" }),
    );
    this.paddles = [-22, width + 8].map((x, each) =>
      svg("rect", {
        x,
        width: 14,
        height: 2 * HALF_PADDLE,
        rx: 5,
        class: `paddle${each === seat ? " own" : ""}`,
      }),
    );
    this.reach = svg("rect", { x: seat ? width + 4 : -26, width: 22, rx: 8, class: "reach" });
    this.path = svg("polyline", { class: "path" });
    this.ball = svg("circle", { r: 8, class: "ball" });
    this.surface = svg(
      "svg",
      {
        viewBox: `${-MARGIN} -10 ${width + 2 * MARGIN} ${height + 20}`,
        ...{ tabindex: seat === null ? null : 0, role: "application", "data-key": "court" },
        "aria-label": "The court. The up and down keys move your paddle.",
        onpointerdown: (event) => this.#point(event),
        onpointermove: (event) => this.#point(event),
        onclick: () => this.#isLivePace || this.#send(),
      },
      svg("rect", {
        x: -MARGIN,
        y: -10,
        width: width + 2 * MARGIN,
        height: height + 20,
        rx: 14,
        class: "floor",
      }),
      svg("line", { x1: width / 2, x2: width / 2, y2: height, class: "net" }),
      [this.scores, this.reach, this.path, this.paddles, this.ball],
    );
    this.surface.style.setProperty("--ratio", (width + 2 * MARGIN) / (height + 20));
    this.caption = el("p", { class: "faint" });
    this.warning = el("p", { class: "pong-lag", role: "status" });
    this.node = el("div", { class: "pong" }, this.surface, this.warning, this.caption);
  }

  show(position) {
    const { view, legal, lag, isLive, seat } = position;
    const isFirst = !this.#position;
    const now = performance.now();
    this.#position = position;
    this.#rally.follow(position, now);
    view.paddles.forEach((paddle, each) => this.#glides[each].aim(paddle, now));
    clearTimeout(this.#timer);
    // An early move cannot be changed, so it is sent as the ball arrives.
    if (this.#rally.due !== null && legal.length) {
      this.#timer = setTimeout(() => this.#send(), this.#rally.due - now);
    }
    const warning = seat !== null && this.#isLivePace ? this.#rally.warning(lag) : "";
    if (this.warning.textContent !== warning) this.warning.textContent = warning;
    this.#listen(isLive && seat !== null);
    view.score.forEach((score, each) => (this.scores[each].textContent = score));
    this.caption.textContent = `First to ${view.target}. ${isLive && seat !== null ? this.#advice : ""}`;
    this.surface.classList.toggle("playing", isLive && seat !== null);
    if (isFirst && isLive && seat !== null)
      setTimeout(() => this.surface.focus({ preventScroll: true }));
    cancelAnimationFrame(this.#frame);
    this.#paint(now);
    return this.node;
  }

  get #isLivePace() {
    return this.#position.options.pace === "live";
  }

  get #advice() {
    if (this.#isLivePace)
      return "Move your paddle with the mouse, a finger, or the up and down keys.";
    return "Click where your paddle should go, or use the up and down keys and Enter.";
  }

  // The lowest and highest that the paddle may take at its next move.
  get #range() {
    const { legal, view, seat } = this.#position;
    if (legal.length) return [Number(legal[0]), Number(legal.at(-1))];
    const from = this.#rally.sent ?? view.paddles[seat];
    const travel = STEP * (view.ball ? ticksAfterHit(view.ticks) : view.ticks);
    return [from - travel, from + travel].map((height) =>
      clamp(height, HALF_PADDLE, view.height - HALF_PADDLE),
    );
  }

  // The nearest height that the paddle may take.
  get #height() {
    return Math.round(clamp(this.#wanted, ...this.#range) / STEP) * STEP;
  }

  #send() {
    if (!this.#position.legal.length || !this.node.isConnected) return;
    const height = this.#height;
    if (this.#isLivePace) this.#rally.send(height, performance.now());
    this.kit.move(String(height));
  }

  #point({ clientX, clientY }) {
    const inCourt = new DOMPoint(clientX, clientY).matrixTransform(
      this.surface.getScreenCTM().inverse(),
    );
    this.#wanted = inCourt.y;
  }

  // The keys are heard on the whole page, since any click off the court takes the focus away.
  #listen(isPlaying) {
    const change = isPlaying ? addEventListener : removeEventListener;
    for (const type of ["keydown", "keyup", "blur"]) change(type, this.#hear);
    if (!isPlaying) this.#key = 0;
  }

  #hear = (event) => {
    if (!this.node.isConnected) this.#listen(false);
    else if (event.type === "keydown") this.#press(event);
    else if (event.type === "blur" || KEYS[event.key] === this.#key) this.#key = 0;
  };

  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.closest("input, textarea, select, dialog")) return;
    const isStroke = event.key === "Enter" || event.key === " ";
    if (!isStroke && !(event.key in KEYS)) return;
    if (isStroke && event.target.closest("button, a, summary")) return;
    event.preventDefault();
    if (isStroke && !this.#isLivePace && !event.repeat) this.#send();
    if (isStroke) return;
    this.surface.focus({ preventScroll: true });
    if (this.#isLivePace) this.#key = KEYS[event.key];
    else this.#wanted = this.#height + STEP * KEYS[event.key];
  }

  #paint(now) {
    const { view, seat, legal, isLive } = this.#position;
    const pushed = this.#key * KEY_SPEED * clamp(now - this.#painted, 0, 50);
    if (pushed) this.#wanted = clamp(this.#wanted, ...this.#range) + pushed;
    this.#painted = now;
    const isRunning = isLive && this.#isLivePace;
    const isHeld = isLive && (isRunning || legal.length > 0);
    if (isHeld && seat !== null) this.#glides[seat].aim(this.#height, now, this.#height);
    const heights = this.#glides.map((glide) => glide.at(now));
    this.paddles.forEach((paddle, each) => paddle.setAttribute("y", heights[each] - HALF_PADDLE));
    const [low, high] = legal.length
      ? [legal[0] - HALF_PADDLE, Number(legal.at(-1)) + HALF_PADDLE]
      : [0, 0];
    set(this.reach, { y: low, height: high - low });

    const still = view.ball && !isRunning ? new Flight(view, view.ball, view.to_move, 0, 0) : null;
    const serve = [view.to_move ? view.width : 0, heights[view.to_move ?? 0]];
    const [cx, cy] = (isRunning ? this.#rally.ballAt(now) : still?.point(1)) ?? serve;
    set(this.ball, { cx, cy, visibility: view.to_move === null ? "hidden" : "visible" });
    const shares = still ? Array.from({ length: 81 }, (_, step) => step / 80) : [];
    set(this.path, { points: shares.map((share) => still.point(share)).join(" ") });
    if (isLive || this.#glides.some((glide) => glide.isMoving(now)))
      this.#frame = requestAnimationFrame((time) => this.node.isConnected && this.#paint(time));
  }
}

function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
}
