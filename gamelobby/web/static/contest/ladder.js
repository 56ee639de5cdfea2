// @ts-check
// A hosted ladder: each rating as a dot on the bar of its interval, and the baselines as marks.

import { svg } from "../dom.js";

/** @import { Mark, Standing, Standings } from "./types.js" */

const STEPS = [50, 100, 200, 500, 1000];
const MOST_TICKS = 7;
/** In percent of the width. It leaves room for half a tick's number. */
const MARGIN = 4;
/** A version's first interval is so wide that it would squeeze all the others. */
const WIDEST_SHOWN = 250;

/** @param {Standing} row */
export const isRated = ({ tie_breaks: { low, high } }) => low !== high;

/**
 * Rows of the standings, with a row for each baseline that stands among them.
 * @param {Standing[]} shown
 * @param {Standings} reply
 * @returns {Standing[]}
 */
export function withMarks(shown, { standings, marks = [] }) {
  /** @param {Mark} mark */
  const nextBelow = ({ rating }) =>
    standings.find((row) => !isRated(row) || row.tie_breaks.rating < rating);
  /** @param {Standing | undefined} row */
  const marksAbove = (row) => marks.filter((mark) => nextBelow(mark) === row).map(asRow);
  const last = shown.at(-1) === standings.at(-1) ? marksAbove(undefined) : [];
  return [...shown.flatMap((row) => [...marksAbove(row), row]), ...last];
}

/**
 * @param {Mark} mark
 * @returns {Standing}
 */
function asRow({ name, ...tie_breaks }) {
  const record = { points: 0, wins: 0, draws: 0, losses: 0, forfeits: 0, byes: 0 };
  return { rank: 0, name, ...record, tie_breaks, withdrawn: false, isMark: true };
}

/**
 * One scale for all the rows.
 * @param {Standings} reply
 */
export function ratingScale({ standings, marks = [] }) {
  const all = [...standings.filter(isRated).map((row) => row.tie_breaks), ...marks];
  const least = Math.min(...all.map(({ rating, low }) => Math.max(low, rating - WIDEST_SHOWN)));
  const most = Math.max(...all.map(({ rating, high }) => Math.min(high, rating + WIDEST_SHOWN)));
  /** @param {number} rating */
  function at(rating) {
    const percent = MARGIN + ((100 - 2 * MARGIN) * (rating - least)) / (most - least || 1);
    return `${Math.min(100, Math.max(0, percent)).toFixed(1)}%`;
  }
  /** @type {(...children: unknown[]) => Element} */
  const strip = (...children) => svg("svg", { class: "interval", "aria-hidden": true }, children);

  function axis() {
    const step = STEPS.find((size) => (most - least) / size <= MOST_TICKS) ?? 2000;
    const ticks = [];
    for (let rating = Math.ceil(least / step) * step; rating <= most; rating += step)
      ticks.push(svg("text", { x: at(rating), y: "50%" }, rating));
    return strip(ticks);
  }

  /** @param {Standing} row */
  function bar(row) {
    const { rating, low, high } = row.tie_breaks;
    const lines = marks.map(({ rating }) =>
      svg("line", { class: "level", x1: at(rating), x2: at(rating), y1: 0, y2: "100%" }),
    );
    return strip(
      lines,
      isRated(row) && [
        svg("line", { class: "range", x1: at(low), x2: at(high), y1: "50%", y2: "50%" }),
        svg("line", { class: "dot", x1: at(rating), x2: at(rating), y1: "50%", y2: "50%" }),
      ],
    );
  }

  return { axis, bar };
}
