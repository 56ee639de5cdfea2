// The court is made once and kept, since a finger or a key may be held down across moves.

const HALF_PADDLE = 40;
const STEP = 8;
const TICK_MS = 1000 / 30;
const MARGIN = 28; // Beyond each end, for the paddle.
const KEY_SPEED = 0.5; // Heights in a millisecond.
const SEND_EARLY_MS = 30;
const KEYS = { ArrowUp: -1, ArrowDown: 1, w: -1, s: 1 };

export const defaults = { pace: "live" };

export function side(view, seat) {
  return ["A, left", "B, right"][seat];
}

export function draw(position, kit) {
  kit.memory.court ??= new Court(position, kit);
  return kit.memory.court.show(position);
}

class Court {
  #position;
  #since = 0; // When the flight on the screen began.
  #wanted; // Where the player is holding their paddle.
  #key = 0;
  #timer = null;
  #frame = null;
  #painted = 0;

  constructor({ view, seat }, kit) {
    const { el, svg } = (this.kit = kit);
    const { width, height } = view;
    this.#wanted = view.paddles[seat ?? 0];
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
        onkeydown: (event) => this.#press(event),
        onkeyup: (event) => KEYS[event.key] === this.#key && (this.#key = 0),
        onblur: () => (this.#key = 0),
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
    this.node = el("div", { class: "pong" }, this.surface, this.caption);
  }

  show(position) {
    const { view, legal, deadline, isLive, seat } = position;
    const isFirst = !this.#position;
    if (JSON.stringify(view) !== JSON.stringify(this.#position?.view))
      this.#since = performance.now();
    if (deadline) this.#since = deadline - view.ticks * TICK_MS;
    this.#position = position;
    clearTimeout(this.#timer);
    // An early move cannot be changed, so it is sent as the ball arrives.
    if (deadline && legal.length) {
      this.#timer = setTimeout(() => this.#send(), deadline - performance.now() - SEND_EARLY_MS);
    }
    view.score.forEach((score, each) => (this.scores[each].textContent = score));
    this.caption.textContent = `First to ${view.target}. ${isLive && seat !== null ? this.#advice : ""}`;
    this.surface.classList.toggle("playing", isLive && seat !== null);
    if (isFirst && isLive && seat !== null)
      setTimeout(() => this.surface.focus({ preventScroll: true }));
    cancelAnimationFrame(this.#frame);
    this.#paint(performance.now());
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

  // The nearest height that the paddle may take.
  get #height() {
    const { legal, view } = this.#position;
    const [low, high] = legal.length
      ? [legal[0], legal.at(-1)]
      : [HALF_PADDLE, view.height - HALF_PADDLE];
    return Math.min(Math.max(this.#wanted, low), high);
  }

  #send() {
    if (!this.#position.legal.length || !this.node.isConnected) return;
    this.kit.move(String(Math.round(this.#height / STEP) * STEP));
  }

  #point({ clientX, clientY }) {
    const inCourt = new DOMPoint(clientX, clientY).matrixTransform(
      this.surface.getScreenCTM().inverse(),
    );
    this.#wanted = inCourt.y;
  }

  #press(event) {
    const isStroke = event.key === "Enter" || event.key === " ";
    if (!isStroke && !(event.key in KEYS)) return;
    event.preventDefault();
    if (isStroke && !this.#isLivePace) this.#send();
    if (isStroke) return;
    if (this.#isLivePace) this.#key = KEYS[event.key];
    else this.#wanted = this.#height + STEP * KEYS[event.key];
  }

  #paint(now) {
    const { view, seat, legal, isLive } = this.#position;
    if (this.#key)
      this.#wanted = this.#height + this.#key * KEY_SPEED * Math.min(50, now - this.#painted);
    this.#painted = now;
    const isRunning = isLive && this.#isLivePace;
    const isHeld = isLive && (isRunning || legal.length > 0);
    const heights = view.paddles.map((height, each) =>
      each === seat && isHeld ? this.#height : height,
    );
    this.paddles.forEach((paddle, each) => {
      paddle.setAttribute("y", heights[each] - HALF_PADDLE);
      paddle.classList.toggle("held", each === seat && isHeld);
    });
    const [low, high] = legal.length
      ? [legal[0] - HALF_PADDLE, Number(legal.at(-1)) + HALF_PADDLE]
      : [0, 0];
    set(this.reach, { y: low, height: high - low });

    const flown = isRunning
      ? Math.min(1, Math.max(0, now - this.#since) / (view.ticks * TICK_MS))
      : 1;
    const serve = [view.to_move ? view.width : 0, heights[view.to_move ?? 0]];
    const [cx, cy] = view.ball ? flight(view, flown) : serve;
    set(this.ball, { cx, cy, visibility: view.to_move === null ? "hidden" : "visible" });
    const shares =
      view.ball && !isRunning ? Array.from({ length: 81 }, (_, step) => step / 80) : [];
    set(this.path, { points: shares.map((share) => flight(view, share)).join(" ") });
    if (isLive)
      this.#frame = requestAnimationFrame((time) => this.node.isConnected && this.#paint(time));
  }
}

// Where the ball is after a share of its flight, folded at the walls as the server does it.
function flight({ width, height, ball, to_move: seat }, share) {
  const span = 2 * height;
  const y = (((ball.y + share * ball.dy) % span) + span) % span;
  return [width * (seat === 1 ? share : 1 - share), Math.min(y, span - y)];
}

function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
}
