// @ts-check
// On a phone the table's chat lies below the board, so what is said there shows beside the sign.

import { el, fill } from "../dom.js";
import { icon } from "../frame/icons.js";
import { state } from "../lobby.js";

/** @import { ChatEvent } from "../frame/types.js" */

const QUOTED_FOR_MS = 10_000;

/**
 * `quote` shows the latest unread line for a while, and `opener` counts them. Both lead to `panel`.
 * @param {HTMLElement} panel
 */
export function chatAlert(panel) {
  const badge = el("span", { class: "badge", hidden: true });
  const shared = { type: "button", onclick: open };
  const opener = el("button", { ...shared, class: "chat-opener" }, icon("speech"), badge);
  const quote = el("button", { ...shared, class: "chat-quote", hidden: true });
  let unread = 0;
  let isInSight = false;
  let timer = 0;

  /** @param {number} count */
  function setUnread(count) {
    unread = count;
    fill(badge, String(count)).hidden = count === 0;
    quote.hidden = count === 0;
    opener.setAttribute("aria-label", count ? `Go to the chat: ${count} unread` : "Go to the chat");
  }

  // With the chat in sight already, the same button leads back up to the board.
  function open() {
    if (isInSight && scrollY > 0 && unread === 0) scrollTo(0, 0);
    else panel.scrollIntoView({ block: "end" });
  }

  const watcher = new IntersectionObserver(
    (changes) => {
      isInSight = (changes.at(-1)?.intersectionRatio ?? 0) > 0.7;
      if (isInSight) setUnread(0);
    },
    { threshold: [0, 0.75, 1], rootMargin: "0px 0px -60px" },
  );
  watcher.observe(panel);
  setUnread(0);

  return {
    opener,
    quote,
    /** @param {ChatEvent} chat A line said at this table. */
    hear({ from, text }) {
      if (isInSight || from === state.me?.name) return;
      fill(quote, el("b", {}, el("bdi", {}, from)), " ", el("bdi", {}, text));
      setUnread(unread + 1);
      clearTimeout(timer);
      timer = setTimeout(() => quote.toggleAttribute("hidden", true), QUOTED_FOR_MS);
    },
    close: () => watcher.disconnect(),
  };
}
