// @ts-check
// The button that leads from a match which needs nothing of one to the next that does.

import { button, toast } from "../dom.js";
import { isSlow } from "../home/clock-field.js";
import { nextMatch } from "../home/next.js";
import { matches } from "../matches.js";
import { isOnFastClock } from "./clocks.js";

/** @import { FollowedMatch } from "./types.js" */

/**
 * Gives a function that draws the button, or null while it would lead nowhere.
 * @param {number} table
 * @param {() => void} render
 * @returns {(match: FollowedMatch) => HTMLElement | null}
 */
export function nextButton(table, render) {
  let askedWhen = "";
  let isThereOne = false;

  async function goOn() {
    const next = await nextMatch(table);
    isThereOne = next !== null;
    if (isThereOne) location.hash = `#/table/${next}`;
    else toast("No other match that waits for your move was found.");
    render();
  }

  return (match) => {
    if (match.seat === null || match.isDue || isOnFastClock(match)) return null;
    const due = [...matches.values()].filter((other) => other.isDue).map((other) => other.match);
    // A quick match alone is not worth a question after each move.
    if (!due.length && !match.result && !isSlow(match.options.clock)) return null;
    const occasion = `${match.match} ${Boolean(match.result)} ${due}`;
    if (occasion !== askedWhen) {
      askedWhen = occasion;
      nextMatch(table).then((next) => {
        isThereOne = next !== null;
        render();
      });
    }
    return isThereOne ? button("Next match", goOn, { class: match.result ? "" : "primary" }) : null;
  };
}
