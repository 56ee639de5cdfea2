// @ts-check
// Where the parts of a table and of a replay go. play.css arranges them for each width.

import { el } from "../dom.js";

/**
 * @param {{heading: Node, players: Node, status: Node, box: Node, side: Node[]}} parts
 * @returns {Node[]} The children of an element of the class `match`.
 */
export function matchParts({ heading, players, status, box, side }) {
  return [heading, players, status, box, el("aside", { class: "stack" }, side)];
}

/**
 * On a phone, `node` stays at the bottom of the screen, and banners and toasts go above it.
 * @param {HTMLElement} node
 */
export function docked(node) {
  node.classList.add("docked");
  const measure = () => {
    if (!node.isConnected) return;
    document.documentElement.style.setProperty("--docked", `${node.offsetHeight}px`);
  };
  new ResizeObserver(() => requestAnimationFrame(measure)).observe(node);
  return node;
}
