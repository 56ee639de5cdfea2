// @ts-check
// The controls that step through a replay: buttons, a slider, and the arrow keys.

import { el, fill, svg } from "../dom.js";

const SHAPES = {
  First: "M6 5v14M18 6l-8 6 8 6z",
  Back: "M15 5l-7 7 7 7",
  Play: "M8 5l11 7-11 7z",
  Pause: "M9 5v14M15 5v14",
  Next: "M9 5l7 7-7 7",
  Last: "M18 5v14M6 6l8 6-8 6z",
};

/** @param {keyof typeof SHAPES} label */
function shape(label) {
  const attributes = { class: "stroke", viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: SHAPES[label] }));
}

export class Steps {
  #show;
  #last;
  #isPlaying = false;
  #slider;
  #player;
  #counter = el("output", { class: "faint" });

  /**
   * @param {number} last The index of the last position.
   * @param {(index: number) => string} show Draws a position, and says in words which it is.
   */
  constructor(last, show) {
    this.#last = last;
    this.#show = show;
    const oninput = () => this.go(this.index);
    this.#slider = el("input", { type: "range", max: last, "aria-label": "Position", oninput });
    /** @type {(label: keyof typeof SHAPES, onclick: () => void) => HTMLElement} */
    const step = (label, onclick) =>
      el("button", { type: "button", "aria-label": label, title: label, onclick }, shape(label));
    this.#player = step("Play", () => this.#setPlaying(!this.#isPlaying));
    this.#player.classList.add("primary");
    this.node = el(
      "div",
      { class: "steps", "data-repeats": true },
      el("div", { class: "row" }, this.#slider, this.#counter),
      el(
        "div",
        { class: "row" },
        step("First", () => this.go(0)),
        step("Back", () => this.go(this.index - 1)),
        this.#player,
        step("Next", () => this.go(this.index + 1)),
        step("Last", () => this.go(last)),
      ),
    );
  }

  /** @returns {number} */
  get index() {
    return this.#slider.valueAsNumber;
  }

  /** @param {number} index One that is out of range gives the nearest position. */
  go(index) {
    this.#setPlaying(false);
    this.#moveTo(index);
  }

  /** Takes the next step, if the replay is playing. */
  tick() {
    if (!this.#isPlaying) return;
    this.#moveTo(this.index + 1);
    if (this.index === this.#last) this.#setPlaying(false);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { key, target, altKey, ctrlKey, metaKey } = event;
    const { index } = this;
    const wanted = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: this.#last }[key];
    const isTaken = target instanceof Element && target.closest("input, select, dialog");
    if (wanted === undefined || isTaken || altKey || ctrlKey || metaKey) return;
    event.preventDefault();
    this.go(wanted);
  }

  /** @param {number} index */
  #moveTo(index) {
    this.#slider.value = index;
    const words = this.#show(this.index);
    this.#slider.setAttribute("aria-valuetext", words);
    fill(this.#counter, words);
  }

  /** @param {boolean} wanted */
  #setPlaying(wanted) {
    this.#isPlaying = wanted;
    const label = wanted ? "Pause" : "Play";
    for (const name of ["aria-label", "title"]) this.#player.setAttribute(name, label);
    fill(this.#player, shape(label));
    if (wanted && this.index === this.#last) this.#moveTo(0);
  }
}
