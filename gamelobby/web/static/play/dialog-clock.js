// @ts-check
// No dialog hides one's own running clock: it closes as the clock starts, or else it shows the clock.

import { el, fill } from "../dom.js";

/** Closes each dialog that holds nothing typed, and lacks the class `stays`. */
export function clearDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    const isTypedIn = [...dialog.querySelectorAll("input, textarea")].some(
      (field) =>
        (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) &&
        field.type !== "checkbox" &&
        field.value !== field.defaultValue,
    );
    if (!isTypedIn && !dialog.matches(".stays")) dialog.close();
  }
}

/**
 * Gives a function to call on every tick, with a way to draw one's clock if it runs, or with null.
 * @returns {(drawClock: (() => Node | null) | null) => void}
 */
export function dialogClock() {
  let wasRunning = false;
  return (drawClock) => {
    if (drawClock && !wasRunning) clearDialogs();
    wasRunning = drawClock !== null;
    for (const dialog of document.querySelectorAll("dialog[open]")) {
      const old = dialog.querySelector(".dialog-clock");
      if (!drawClock) {
        old?.remove();
        continue;
      }
      const strip = fill(old ?? el("p", { class: "dialog-clock" }), "Your move", drawClock());
      if (!old) dialog.prepend(strip);
    }
  };
}
