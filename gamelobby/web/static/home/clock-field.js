// @ts-check
// Choosing a clock in a form, and reading the server's spelling of one.

import { el, field } from "../dom.js";

const HOUR = 3_600_000;
/** @type {Record<string, number>} */
const UNIT_MS = { ms: 1, s: 1000, m: 60_000, h: HOUR, d: 24 * HOUR };
const LIVE = {
  "1m+2s": "1 minute, plus 2 seconds a move",
  "5m+3s": "5 minutes, plus 3 seconds a move",
  "15m+10s": "15 minutes, plus 10 seconds a move",
  "30s/move": "30 seconds for each move",
};
const SLOW = {
  "12h/move": "12 hours for each move",
  "1d/move": "1 day for each move",
  "3d/move": "3 days for each move",
  "7d/move": "7 days for each move",
  "14d/move": "14 days for each move",
};

/**
 * A labelled choice of clock. Its form's value `clock` is one word, which goes after `clock=`.
 * @param {string} [chosen] Any clock, in the server's spelling.
 * @param {{isSlowOnly?: boolean}} [settings]
 * @returns {HTMLElement}
 */
export function clockField(chosen = "off", { isSlowOnly = false } = {}) {
  const isListed = chosen === "off" || chosen in LIVE || chosen in SLOW;
  /** @type {(label: string, clocks: Record<string, string>) => HTMLElement} */
  const group = (label, clocks) =>
    el(
      "optgroup",
      { label },
      Object.entries(clocks).map(([value, text]) =>
        el("option", { value, selected: value === chosen }, text),
      ),
    );
  const other = el("option", { value: isListed ? "" : chosen, selected: !isListed }, "Another…");
  const choice = el(
    "select",
    { name: "clock" },
    !isSlowOnly && [el("option", { value: "off" }, "None"), group("Both stay to play", LIVE)],
    group("Slow: come back when it is your move", SLOW),
    !isSlowOnly && other,
  );
  const typed = el("input", { value: other.value, autocomplete: "off", autocapitalize: "none" });
  const help = el("small", {}, "Such as 10m+5s, 2s/move or 2d/move.");
  const otherField = field("Time allowed", [typed, help]);
  const update = () => {
    other.value = typed.value.replace(/\s/g, "");
    typed.required = other.selected;
    otherField.hidden = !other.selected;
  };
  update();
  return el(
    "div",
    { class: "stack", oninput: update, onchange: update },
    field("Clock", choice),
    otherField,
  );
}

/**
 * Whether a clock gives an hour or more for each move, so that nobody need stay connected.
 * @param {unknown} clock As the server spells it in `options`.
 */
export function isSlow(clock) {
  const [, count, unit] = String(clock).match(/(?:^|\+)(\d+)(ms|[smhd])(?:\/move)?$/) ?? [];
  return Number(count) * UNIT_MS[unit] >= HOUR;
}

/**
 * Whether a request is an open offer of a slow match, and not a wait for a quick one.
 * @param {string} request The words after `play`, as the server spells them.
 */
export function isSlowRequest(request) {
  return isSlow(request.match(/ clock=(\S+)/)?.[1]);
}
