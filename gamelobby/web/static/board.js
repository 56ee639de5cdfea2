// The box that holds a game's own drawing, or its text board. See docs/browser-boards.md.

import { button, el, form, svg, toast } from "./dom.js";
import { forgetPress, guard } from "./frame/presses.js";
import { state } from "./lobby.js";
import { drawPicture } from "./picture/picture.js";
import { LogWords } from "./rules/log-words.js";
import { displayName, gameInfo } from "./words.js";

const MOST_BUTTONS = 40;
const TAP_AGAIN = "Tap there again to play it.";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const modules = new Map();
const moveFields = new WeakMap(); // By a board's kit.

// A game's board.js, or null if it has none that loads.
export function loadModule(game) {
  if (!modules.has(game)) {
    modules.set(
      game,
      importBoard(game).catch((error) => (console.error(error), modules.delete(game), null)),
    );
  }
  return modules.get(game);
}

// As loadModule, but it rejects with the fault.
export function importBoard(game) {
  const { files } = gameInfo(game);
  const folder = new URL(`games/${encodeURIComponent(game)}/`, location.href);
  const loading = files.includes("board.js") && import(`${folder}board.js`);
  const styled = files.includes("board.css") && loadStyle(`${folder}board.css`);
  return Promise.all([loading, styled]).then(([module]) => module || null);
}

function loadStyle(href) {
  return new Promise((onload) => {
    document.head.append(el("link", { rel: "stylesheet", href, onload, onerror: onload }));
  });
}

export class Board {
  node = guard(el("div", { class: "board", tabindex: -1 }));
  #given = null;
  #position = null; // What was given, as a board.js gets it.
  #focus = null; // Where the focus last was, while it is the board's.
  #previewed = null; // The move that a first touch has chosen.
  #logWords = new LogWords();

  constructor(module, onMove = () => {}, onFault = (text) => {}) {
    this.module = module;
    this.onFault = onFault;
    this.kit = {
      ...{ el, svg, memory: {} },
      move: (text) => (this.#preview(null), onMove(text)),
      redraw: () => this.show(this.#given),
      target: (...args) => this.#target(...args),
    };
    this.node.addEventListener("keydown", (event) => this.#travel(event));
    this.node.addEventListener("focusin", ({ target }) => this.#focused(target));
  }

  side(view, seat) {
    if (!this.module) return this.#given?.picture?.sides[seat] ?? "";
    return (view && this.module.side?.(view, seat)) || "";
  }

  // The log's entries, with the words that the board has for them.
  retell(history) {
    if (!this.module?.describe || !this.#position?.view) return history;
    return this.#logWords.retell(history, (entry) => this.module.describe(entry, this.#position));
  }

  show(position) {
    this.#given = position;
    this.#position = { ...position, players: position.players.map(displayName), lag: state.lag };
    const active = document.activeElement;
    if (active !== document.body && !this.node.contains(active)) this.#focus = null;
    const drawing = this.#draw(this.#position);
    if (drawing !== this.node.firstChild) this.node.replaceChildren(drawing);
    this.#preview(this.#previewed);
    this.#restoreFocus();
  }

  #draw(position) {
    if (position.view === null) return el("p", { class: "faint" }, "There is no board to show.");
    try {
      return (this.module?.draw ?? (position.picture ? drawDescribed : drawText))(position, this.kit);
    } catch (error) {
      console.error(error);
      this.onFault(`The board cannot be drawn: ${error.stack ?? error}`);
      this.module = null; // The text board serves instead.
      return drawText(position, this.kit);
    }
  }

  #target(node, move, label, { dense = false, choose = () => this.kit.move(move) } = {}) {
    node.classList.add("target");
    if (move !== null) node.dataset.move = move;
    node.setAttribute("aria-label", label);
    node.setAttribute("tabindex", -1);
    if (node.localName !== "button") node.setAttribute("role", "button");
    let isTouch = false;
    node.addEventListener("pointerdown", (event) => (isTouch = event.pointerType !== "mouse"));
    node.addEventListener("click", () => {
      if (!dense || !isTouch || this.#previewed === move) return choose();
      this.#preview(move);
      toast(TAP_AGAIN, 2500);
      forgetPress(); // The tap that plays may follow at once.
    });
    node.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      if (!event.repeat) choose();
    });
    return node;
  }

  // A preview lasts through redrawings, until a move is made or its own is no longer offered.
  #preview(move) {
    if (move === null && this.#previewed === null) return;
    const chosen = this.#targets.find((node) => node.dataset.move === move);
    for (const node of this.#targets) node.classList.toggle("preview", node === chosen);
    this.#previewed = chosen ? move : null;
    if (!chosen && document.getElementById("toast").textContent === TAP_AGAIN) toast("");
  }

  get #targets() {
    return [...this.node.querySelectorAll(".target")];
  }

  // The targets are one stop for Tab, and the arrow keys travel among them.
  #focused(node) {
    if (node === this.node) return;
    this.#focus = { key: node.dataset.key ?? node.dataset.move, at: centre(node) };
    if (node.matches(".target")) this.#makeTabStop(node);
  }

  #makeTabStop(node) {
    for (const target of this.#targets) target.setAttribute("tabindex", target === node ? 0 : -1);
  }

  #restoreFocus() {
    const from = this.#focus?.at ?? centre(this.node);
    const key = CSS.escape(this.#focus?.key ?? "");
    const same = this.node.querySelector(`[data-key="${key}"], [data-move="${key}"]`);
    const nearest = least(this.#targets, (node) => Math.hypot(...offset(from, node)));
    this.#makeTabStop(same?.matches(".target") ? same : nearest);
    const active = document.activeElement;
    if (this.#focus && (active === document.body || active === this.node)) {
      (same && !same.disabled ? same : (nearest ?? this.node)).focus({ preventScroll: true });
    }
  }

  #travel(event) {
    const direction = ARROWS[event.key];
    if (!direction || !event.target.matches(".target")) return;
    event.preventDefault();
    const from = centre(event.target);
    const cost = (node) => {
      const [x, y] = offset(from, node);
      const ahead = x * direction[0] + y * direction[1];
      return ahead > 2 ? ahead + 3 * Math.abs(x * direction[1] - y * direction[0]) : Infinity;
    };
    least(this.#targets, cost)?.focus();
  }
}

function centre(node) {
  const { left, top, width, height } = node.getBoundingClientRect();
  return [left + width / 2 + scrollX, top + height / 2 + scrollY];
}

function offset(from, node) {
  return centre(node).map((value, axis) => value - from[axis]);
}

function least(nodes, cost) {
  let [best, lowest] = [null, Infinity];
  for (const node of nodes) {
    const value = cost(node);
    if (value < lowest) [best, lowest] = [node, value];
  }
  return best;
}

// Any game can be played from its text board and its legal moves.
function drawText({ board, hint, legal, wide }, kit) {
  const text = el("pre", {}, board ?? "");
  const widths = (board ?? "").split("\n").map((line) => line.length);
  text.style.setProperty("--columns", Math.max(24, ...widths));
  text.style.setProperty("--lines", widths.length);
  return el("div", { class: "text-board" }, text, moveControls({ legal, hint, wide }, kit));
}

function drawDescribed(position, kit) {
  const { hint } = position.picture;
  const controls = (legal, labels, wide) => moveControls({ legal, hint, wide, labels }, kit);
  return drawPicture(position, kit, controls);
}

function moveControls({ legal, hint, wide, labels = {} }, kit) {
  const label = (move) => (Object.hasOwn(labels, move) ? labels[move] : move);
  const choices = legal.map((move) => kit.target(button(label(move)), move, label(move)));
  // The field outlasts a drawing, which the other seat may cause by moving at its own pace.
  const input = moveFields.get(kit) ?? el("input", {
    ...{ name: "move", list: "legal-moves", required: true, autocomplete: "off" },
    ...{ "aria-label": "Your move", "data-key": "typed move", autocapitalize: "none" },
  });
  moveFields.set(kit, input);
  input.placeholder = legal.at(wide ? -1 : 0) ?? "";
  const options = legal.map((value) => el("option", { value }));
  const typed = form(({ move }) => ((input.value = ""), kit.move(move)), { class: "row" }, [
    input,
    el("datalist", { id: "legal-moves" }, options),
    el("button", { class: "primary" }, "Play"),
  ]);
  const mustType = legal.length > MOST_BUTTONS || (wide && legal.length > 0);
  return [
    mustType && [hint && el("p", {}, `Type ${hint}.`), typed],
    legal.length > 0 && el("div", { class: "row choices" }, choices),
  ];
}
